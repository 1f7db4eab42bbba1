import { CsvError, parse } from 'csv-parse/sync';
import { LONGEST_ROW } from './row-sink.ts';

const LINE_FEED = 0x0a;

const BATCH_RECORDS = 250;
const FEW_RECORDS = 20;
const BATCH_BYTES = 16 * 1024;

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

/**
 * The cells of each line, or null unless every line is one whole record. The parser takes ten times as long as a
 * split, so it is shown only the lines with a quote.
 */
function parseWholeLines(lines: string[], delimiter: string): string[][] | null {
  const quoted = lines.filter((line) => line.includes('"'));
  try {
    const parsed = quoted.length > 0 ? parse(quoted.join('\n'), syntax(delimiter)) : [];
    if (parsed.length !== quoted.length) return null;
    return lines.map((line) =>
      line.includes('"') ? (parsed.shift() ?? []) : line.split(delimiter).map((cell) => cell.trim()),
    );
  } catch (error) {
    if (error instanceof CsvError) return null;
    throw error;
  }
}

/**
 * Yields each record with the line it starts on. Quotes are parsed strictly, or a stray one would silently
 * swallow the rows after it. A line that fails is parsed on its own, and parsing resumes below it.
 */
export function* recordsOf(text: string, delimiter: string): Generator<CsvRecord> {
  const bytes = Buffer.from(`${text}\n`);
  const records: CsvRecord[] = [];
  let offset = 0;
  let line = 1;

  const take = (cells: CsvRecord['cells'], end: number) => {
    records.push({ cells, line });
    for (; offset < end; offset += 1) if (bytes[offset] === LINE_FEED) line += 1;
  };

  const blanks = new Set(Buffer.from(` \t\n${delimiter}`));

  /** The parser is slow at this, and a spreadsheet may save a million rows of bare separators. */
  function skipBlankLines() {
    for (let at = offset; blanks.has(bytes[at] ?? 0) && at < bytes.length; at += 1) {
      if (bytes[at] !== LINE_FEED) continue;
      offset = at + 1;
      line += 1;
    }
  }

  function takeWholeLines() {
    const end = bytes.lastIndexOf(LINE_FEED, offset + BATCH_BYTES);
    const rows = end > offset && parseWholeLines(bytes.toString('utf8', offset, end).split('\n'), delimiter);
    if (!rows) return;
    for (const cells of rows) records.push({ cells, line: line++ });
    offset = end + 1;
  }

  function takeBatch() {
    const start = offset;
    // The parser is shown whole lines, and no more of them than one row may fill.
    const end = bytes.lastIndexOf(LINE_FEED, start + LONGEST_ROW) + 1;
    try {
      parse(bytes.subarray(start, end), {
        ...syntax(delimiter),
        to: BATCH_RECORDS,
        on_record(cells: string[], progress) {
          take(cells, start + progress.bytes);
          return null;
        },
      });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }

  function takeLine() {
    const end = bytes.indexOf(LINE_FEED, offset) + 1;
    if (end - offset > LONGEST_ROW) take('import_row_too_long', end);
    else take(parseLine(bytes.toString('utf8', offset, end), delimiter) ?? 'import_bad_quotes', end);
  }

  let wasShort = false;
  while (offset < bytes.length) {
    // Where stray quotes cut batches short, each try of whole lines would be wasted.
    if (!wasShort) takeWholeLines();
    if (records.length === 0) takeBatch();
    wasShort = records.length < FEW_RECORDS;
    if (records.length === 0) takeLine();
    yield* records.splice(0);
    skipBlankLines();
  }
}
