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
/** No title has this many. A line with more may be a list inside a cell of several lines. */
const ENOUGH_LABELS = 5;

function headerOf(lines: Line[]) {
  const counts = lines.map(({ headings }) => new Set(headings.filter(isLabel)).size);
  const most = Math.max(...counts);
  const index = counts.findIndex((count) => count >= ENOUGH_LABELS || count > LEAST_SHARE * most);
  const [headings, labels] = [lines[index]?.headings ?? [], counts[index] ?? 0];
  const rows = lines.slice(index).filter((line) => line.headings.length === headings.length).length;
  // Any text is one column wide, so the first says nothing.
  return { headings, rank: labels >= ENOUGH_LABELS ? index : Number.MAX_VALUE, cells: rows * (labels - 1) };
}

/** Where no heading is known beforehand: those of the first wide table, or else of the largest. */
export function likeliestHeader(lines: Line[]): string[] {
  const headers = [...groupBy(lines, ({ table }) => table).values()].map(headerOf);
  return (
    headers.toSorted((one, other) => one.rank - other.rank || other.cells - one.cells)[0]?.headings ?? []
  );
}
