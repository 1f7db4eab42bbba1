import type { Evidence, Gap } from '#contract/calls/evidence.ts';
import { wordPart } from '#contract/evidence-words.ts';
import { isolate, leftToRight } from '#server/outputs/reports/pdf/runs.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { NOTE, PAGE } from '#server/outputs/reports/pdf/style.ts';

const COLUMNS = 3;
const GUTTER = 10;
/** Hebrew is the first script that runs from right to left. */
const MAY_TURN = /[^\0-\u058F]/;

/** Such as "Harbour View (3 days)". Setting isolated text is slow, so it is kept for where it may matter. */
const withNote = (name: string, note: string) =>
  MAY_TURN.test(name) ? leftToRight(`${isolate(name)} (${note})`) : `${name} (${note})`;

/** Read across. A long entry wraps, and the list runs on over pages. */
function drawInColumns(sheet: Sheet, entries: string[], indent = 0): void {
  const step = (PAGE.width - indent + GUTTER) / COLUMNS;
  const width = step - GUTTER;
  for (let start = 0; start < entries.length; start += COLUMNS) {
    const line = entries.slice(start, start + COLUMNS);
    const height = Math.max(...line.map((text) => sheet.heightOf(text, width, NOTE)));
    sheet.makeRoom(height);
    for (const [column, text] of line.entries())
      sheet.write(text, { x: PAGE.left + indent + column * step, y: sheet.y, width }, NOTE);
    sheet.y += height + 1;
  }
}

export function drawHotelsOfGap(sheet: Sheet, gap: Gap, { hotels }: Evidence, indent: number): void {
  const names = new Map(hotels.map(({ pid, name }) => [pid, name]));
  const entries = gap.hotels.map(({ pid, count }) =>
    withNote(names.get(pid) ?? '', wordPart(sheet.t, gap, count)),
  );
  drawInColumns(sheet, entries, indent);
}

export function drawHotels(sheet: Sheet, { hotels }: Evidence): void {
  sheet.heading({ title: sheet.t('evidenceIndex.scope') });
  drawInColumns(
    sheet,
    hotels.map(({ name, code }) => withNote(name, code)),
  );
}
