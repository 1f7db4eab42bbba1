// What CSV files and workbooks share: a header somewhere near the top, and rows of cells below it.
import { removeFormulaGuard } from '#contract/formula-guard.ts';
import { describeProblem, Refusal } from '#server/platform/problems/failure.ts';
import { matchHeader, missingColumns, rawRow, type Header, type Wanted } from './columns.ts';
import { likeliestHeader, type Line } from './likeliest-header.ts';
import type { RowSink } from './row-sink.ts';

/** How far down, below titles and export details, the header may be. */
export const MOST_LINES_TO_HEADER = 50;

interface HeaderLine {
  headings: string[];
  header: Header;
}

const outlineOf = (lines: Line[]) => ({
  possible: lines.map(({ headings }) => headings),
  likeliest: likeliestHeader(lines),
});

/** The first of the candidates that names every required column. */
export function findHeader<Candidate extends Line>(
  candidates: () => Iterable<Candidate>,
  wanted: Wanted,
): Candidate & HeaderLine {
  const columns = typeof wanted === 'function' ? wanted(outlineOf([...candidates()])) : wanted;
  let fewestMissing = matchHeader([], columns).missing;
  for (const candidate of candidates()) {
    const header = matchHeader(candidate.headings, columns);
    const { missing, repeated } = header;
    if (missing.length < fewestMissing.length) fewestMissing = missing;
    if (missing.length > 0) continue;
    if (repeated.length > 0)
      throw new Refusal(400, 'import_repeated_column', { column: repeated.join(', ') });
    return { ...candidate, header };
  }
  throw missingColumns(fewestMissing);
}

const isBlank = (cell: string) => cell.trim() === '';

/** Makes the function that passes each row below the header to `sink`. */
export function rowReader({ headings, header }: HeaderLine, sink: RowSink) {
  sink.offer(header.others.keys());
  // Concatenated files repeat their header.
  const isHeader = (cells: string[]) =>
    cells.length === headings.length && cells.every((cell, position) => cell === headings[position]);

  return (cells: string[], line: number) => {
    if (cells.every(isBlank) || isHeader(cells)) return;
    if (cells.slice(headings.length).every(isBlank)) {
      return sink.accept(rawRow(line, header, cells.map(removeFormulaGuard)));
    }
    sink.reject(
      line,
      describeProblem('import_extra_values', { found: cells.length, expected: headings.length }),
      rawRow(line, header, cells),
    );
  };
}
