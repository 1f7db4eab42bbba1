import { groupBy } from '#contract/group-by.ts';

/** One of a file's first lines. */
export interface Line {
  headings: string[];
  /** What the lines of one table share: their sheet, or the delimiter that they were cut at. */
  table: string;
}

/** Words, and no address. Another delimiter shows that the line was cut at the wrong one. */
const isLabel = (cell: string) => /\p{L}/u.test(cell) && !/[@;|\t]/.test(cell);

/** A line with fewer of the labels that the widest has is a title, or a detail of the export. */
const LEAST_SHARE = 2 / 3;

function headerOf(lines: Line[]) {
  const labels = lines.map(({ headings }) => new Set(headings.filter(isLabel)).size);
  const most = Math.max(...labels);
  const index = labels.findIndex((count) => count > LEAST_SHARE * most);
  const headings = lines[index]?.headings ?? [];
  const rows = lines.slice(index).filter((line) => line.headings.length === headings.length).length;
  // Any text is one column wide, so the first says nothing.
  return { headings, cells: rows * ((labels[index] ?? 0) - 1) };
}

/** Where no heading is known beforehand: those of the largest table, below any titles. */
export function likeliestHeader(lines: Line[]): string[] {
  const headers = [...groupBy(lines, ({ table }) => table).values()].map(headerOf);
  return headers.toSorted((one, other) => other.cells - one.cells)[0]?.headings ?? [];
}
