import { describeProblem, Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import { matchHeader, missingColumns, valuesByColumn, type Columns } from './columns.ts';
import { parseLine, recordsOf } from './csv-records.ts';
import type { RowSink } from './row-sink.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Excel's way to name the delimiter, on a first line of its own. */
const DELIMITER_HINT = /^"?sep=(.)/i;
/** How far down, below titles and export details, the header may be. */
const MOST_LINES_TO_HEADER = 50;
const LONGEST_HEADER = 10_000;

export async function readCsv(text: string, columns: Columns<string>, sink: RowSink) {
  const { header, headings, delimiter, preamble } = findHeader(text, columns);
  sink.ignore(header.ignored);

  function read(cells: string[] | null, line: number) {
    if (cells === null) return sink.reject(line, describeProblem('import_bad_quotes'));
    // Concatenated files repeat their header.
    if (cells.every(isBlank) || cells.join() === headings.join()) return;
    if (cells.slice(headings.length).every(isBlank)) {
      return sink.accept({ line, values: valuesByColumn(header, cells) });
    }
    sink.reject(
      line,
      describeProblem('import_extra_values', { found: cells.length, expected: headings.length }),
    );
  }

  const body = text.slice(preamble.join('\n').length + 1);
  for await (const { cells, line } of paced(recordsOf(body, delimiter))) read(cells, preamble.length + line);
}

const isBlank = (cell: string) => cell.trim() === '';

/** The header is the first line that, cut at some delimiter, names every required column. */
function findHeader(text: string, columns: Columns<string>) {
  const lines = text.split('\n', MOST_LINES_TO_HEADER);
  const hint = DELIMITER_HINT.exec(text)?.[1];

  const candidates = lines.flatMap((line, index) =>
    (hint ? [hint, ...DELIMITERS] : DELIMITERS).map((delimiter) => {
      const headings = parseLine(line.slice(0, LONGEST_HEADER), delimiter) ?? [];
      return {
        headings,
        delimiter,
        header: matchHeader(headings, columns),
        preamble: lines.slice(0, index + 1),
      };
    }),
  );
  const best = candidates.reduce((a, b) => (b.header.missing.length < a.header.missing.length ? b : a));

  const { missing, repeated } = best.header;
  if (missing.length > 0) throw missingColumns(missing);
  if (repeated.length > 0) throw new Refusal(400, 'import_repeated_column', { column: repeated.join(', ') });
  return best;
}
