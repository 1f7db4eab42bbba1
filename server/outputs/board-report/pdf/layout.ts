// The report is always two pages, because each part has a fixed area and shows only what fits in it.
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE, type TextStyle } from '#server/outputs/reports/pdf/style.ts';

/** In points, from the page's top left corner. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A landscape A4 page, between its band and its footer. */
export const BODY: Area = { x: 40, y: 66, width: 762, height: 488 };
export const GUTTER = 28;
export const SECTION_GAP = 18;

const TITLE_HEIGHT = 18;

export const bottomOf = ({ y, height }: Area) => y + height;

/** What is left of an area under its first `taken` points. */
export const below = (area: Area, taken: number): Area => ({
  ...area,
  y: area.y + taken,
  height: area.height - taken,
});

export const splitAt = (area: Area, width: number): [Area, Area] => [
  { ...area, width },
  { ...area, x: area.x + width + GUTTER, width: area.width - width - GUTTER },
];

export function drawRule({ doc }: Sheet, { x, y, width }: Area, color = COLORS.rule): void {
  doc
    .moveTo(x, y)
    .lineTo(x + width, y)
    .lineWidth(0.5)
    .stroke(color);
}

/** Like each function that draws at the top of an area, it returns the rest. */
export const drawText = (sheet: Sheet, area: Area, text: string, style: TextStyle, lines = 2): Area =>
  below(area, sheet.write(text, { ...area, lines }, style) + 3);

export function drawTitle(sheet: Sheet, area: Area, title: string, note?: string): Area {
  sheet.write(title, { ...area, lines: 1 }, { size: 12, bold: true });
  const rest = below(area, TITLE_HEIGHT);
  return below(note ? drawText(sheet, rest, note, NOTE) : rest, 4);
}

/** Stands where figures are missing, so that a gap cannot pass for good news. */
export function drawGap(sheet: Sheet, area: Area, text: string): Area {
  const padding = 10;
  const style = { size: 9, color: COLORS.warning };
  const box = { x: area.x + padding, y: area.y + padding, width: area.width - 2 * padding };
  const height = sheet.heightOf(text, box.width, style) + 2 * padding;
  sheet.doc.roundedRect(area.x, area.y, area.width, height, 6).fill(COLORS.warningTint);
  sheet.write(text, box, style);
  return below(area, height + 8);
}
