import type { Evidence, Gap } from '#contract/calls/evidence.ts';
import { wordPart } from '#contract/evidence-words.ts';
import { isolate, leftToRight } from '#server/outputs/reports/pdf/runs.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE, PAGE, type TextStyle } from '#server/outputs/reports/pdf/style.ts';

const NAME: TextStyle = { size: 8 };
const GUTTER = 18;
const PART_WIDTH = 44;
const CODE_WIDTH = 52;
/** Beyond these a gap's hotels go by their codes, or a large group's index would run to dozens of pages. */
const MOST_NAMED = 20;
/** A paragraph is never split, so it must fit a page. */
const CODES_IN_PARAGRAPH = 150;

const chunksOf = <Item>(items: Item[], size: number) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );

/** A text within a column, which is wrapped in full. */
interface Piece {
  text: string;
  offset: number;
  width: number;
  style: TextStyle;
}

const columnWidth = (indent: number) => (PAGE.width - indent - GUTTER) / 2;

/** Two entries to a line, read across. */
function drawPairs(sheet: Sheet, entries: Piece[][], indent = 0): void {
  for (const pair of chunksOf(entries, 2)) {
    const height = Math.max(
      ...pair.flat().map(({ text, width, style }) => sheet.heightOf(text, width, style)),
    );
    sheet.makeRoom(height);
    for (const [column, pieces] of pair.entries()) {
      const left = PAGE.left + indent + column * (columnWidth(indent) + GUTTER);
      for (const { text, offset, width, style } of pieces)
        sheet.write(text, { x: left + offset, y: sheet.y, width }, style);
    }
    sheet.y += height + 1.5;
  }
}

export function drawHotelsOfGap(sheet: Sheet, gap: Gap, evidence: Evidence, indent: number): void {
  const { t } = sheet;
  const byPid = new Map(evidence.hotels.map((hotel) => [hotel.pid, hotel]));
  const parts = gap.hotels.map(({ pid, count }) => ({ ...byPid.get(pid), part: wordPart(t, gap, count) }));
  const width = columnWidth(indent) - PART_WIDTH;

  const named = parts.slice(0, MOST_NAMED).map(({ name = '', part }): Piece[] => [
    { text: name, offset: 0, width, style: NAME },
    { text: part, offset: width, width: PART_WIDTH, style: { ...NOTE, align: 'right' } },
  ]);
  drawPairs(sheet, named, indent);

  for (const others of chunksOf(parts.slice(MOST_NAMED), CODES_IN_PARAGRAPH)) {
    const codes = others.map(({ code = '', part }) => `${isolate(code)} (${part})`.replaceAll(' ', '\u00a0'));
    const text = leftToRight(t('evidenceIndex.byCode', { codes: codes.join(', ') }));
    sheet.makeRoom(sheet.heightOf(text, PAGE.width - indent, NOTE));
    sheet.y += sheet.write(text, { x: PAGE.left + indent, y: sheet.y, width: PAGE.width - indent }, NOTE) + 2;
  }
}

export function drawHotels(sheet: Sheet, { hotels }: Evidence): void {
  sheet.heading({ title: sheet.t('evidenceIndex.scope') });
  const entries = hotels.map(({ name, code }): Piece[] => [
    { text: code, offset: 0, width: CODE_WIDTH - 4, style: { ...NAME, color: COLORS.muted } },
    { text: name, offset: CODE_WIDTH, width: columnWidth(0) - CODE_WIDTH, style: NAME },
  ]);
  drawPairs(sheet, entries);
}
