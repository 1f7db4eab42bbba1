import { CsvError, parse } from 'csv-parse/sync';
import { LONGEST_ROW } from './row-sink.ts';

const LINE_FEED = 0x0a;

const BATCH_RECORDS = 250;

interface CsvRecord {
  /** Or the code of the problem that keeps them from being read. */
  cells: string[] | 'import_bad_quotes' | 'import_row_too_long';
  line: number;
}

const syntax = (delimiter: string) => ({
  delimiter,
  record_delimiter: '\n',
  relax_column_count: true,
  trim: true,
});

/** Parses one line leniently: a quote inside a value (15" screen) is an ordinary character. */
export function parseLine(line: string, delimiter: string): string[] | null {
  try {
    return parse(line, { ...syntax(delimiter), relax_quotes: true })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return null;
    throw error;
  }
}

/** Up to `most` records, as far as the first that is not well quoted. A callback for each would double the time. */
function parseStrictly(bytes: Buffer, delimiter: string, most: number): string[][] {
  try {
    return most > 0 ? parse(bytes, { ...syntax(delimiter), to: most }) : [];
  } catch (error) {
    if (error instanceof CsvError) return parseStrictly(bytes, delimiter, Number(error.records));
    throw error;
  }
}

const countLines = (cells: string[]) =>
  cells.reduce((lines, cell) => (cell.includes('\n') ? lines + cell.split('\n').length - 1 : lines), 1);

/**
 * Yields each record with the line it starts on. Quotes are parsed strictly, or a stray one would silently
 * swallow the rows after it. A line that fails is parsed on its own, and parsing resumes below it.
 */
export function* recordsOf(text: string, delimiter: string): Generator<CsvRecord> {
  const bytes = Buffer.from(`${text}\n`);
  let offset = 0;
  let line = 1;

  function take(cells: CsvRecord['cells'], lines = 1): CsvRecord {
    const record = { cells, line };
    for (; line < record.line + lines; line += 1) offset = bytes.indexOf(LINE_FEED, offset) + 1;
    return record;
  }

  const blanks = new Set(Buffer.from(` \t\n${delimiter}`));

  /** The parser is slow at this, and a spreadsheet may save a million rows of bare separators. */
  function skipBlankLines() {
    for (let at = offset; blanks.has(bytes[at] ?? 0) && at < bytes.length; at += 1) {
      if (bytes[at] !== LINE_FEED) continue;
      offset = at + 1;
      line += 1;
    }
  }

  function takeLine() {
    const end = bytes.indexOf(LINE_FEED, offset) + 1;
    if (end - offset > LONGEST_ROW) return take('import_row_too_long');
    return take(parseLine(bytes.toString('utf8', offset, end), delimiter) ?? 'import_bad_quotes');
  }

  while (offset < bytes.length) {
    // The parser is shown whole lines, and no more of them than one row may fill.
    const end = bytes.lastIndexOf(LINE_FEED, offset + LONGEST_ROW) + 1;
    const batch = parseStrictly(bytes.subarray(offset, end), delimiter, BATCH_RECORDS);
    if (batch.length === 0) yield takeLine();
    for (const cells of batch) yield take(cells, countLines(cells));
    skipBlankLines();
  }
}
