import { describeProblem } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import type { Wanted } from './columns.ts';
import { parseLine, recordsOf } from './csv-records.ts';
import { findHeader, MOST_LINES_TO_HEADER, rowReader } from './grid.ts';
import type { RowSink } from './row-sink.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Excel's way to name the delimiter, on a first line of its own. */
const DELIMITER_HINT = /^"?sep=(.)/i;
const LONGEST_HEADER = 10_000;

export async function readCsv(text: string, wanted: Wanted, sink: RowSink) {
  const { table: delimiter, preamble, ...headerLine } = findHeader(() => possibleHeaders(text), wanted);
  const read = rowReader(headerLine, sink);

  const body = text.slice(preamble.join('\n').length + 1);
  for await (const { cells, line } of paced(recordsOf(body, delimiter))) {
    if (typeof cells === 'string') sink.reject(preamble.length + line, describeProblem(cells));
    else read(cells, preamble.length + line);
  }
}

/** Each of the first lines, cut at each delimiter. */
function* possibleHeaders(text: string) {
  const lines = text.split('\n', MOST_LINES_TO_HEADER);
  const hint = DELIMITER_HINT.exec(text)?.[1];
  for (const [index, line] of lines.entries()) {
    for (const delimiter of hint ? [hint, ...DELIMITERS] : DELIMITERS) {
      const headings = parseLine(line.slice(0, LONGEST_HEADER), delimiter) ?? [];
      yield { headings, table: delimiter, preamble: lines.slice(0, index + 1) };
    }
  }
}
