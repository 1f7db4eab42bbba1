import { CsvError, parse } from 'csv-parse/sync';

const LINE_FEED = 0x0a;

const BATCH_RECORDS = 250;

interface CsvRecord {
  /** Null if its quoting is invalid. */
  cells: string[] | null;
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
 * Yields each record with the line it starts on. Quotes are parsed strictly, or a stray one would silently
 * swallow the rows after it. A line that fails is parsed on its own, and parsing resumes below it.
 */
export function* recordsOf(text: string, delimiter: string): Generator<CsvRecord> {
  const bytes = Buffer.from(text);
  const records: CsvRecord[] = [];
  let offset = 0;
  let line = 1;

  const take = (cells: string[] | null, end: number) => {
    records.push({ cells, line });
    for (; offset < end; offset += 1) if (bytes[offset] === LINE_FEED) line += 1;
  };

  while (offset < bytes.length) {
    const start = offset;
    try {
      parse(bytes.subarray(start), {
        ...syntax(delimiter),
        to: BATCH_RECORDS,
        on_record(cells: string[], progress) {
          take(cells, start + progress.bytes);
          return null;
        },
      });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const end = bytes.indexOf(LINE_FEED, offset) + 1 || bytes.length;
      take(parseLine(bytes.toString('utf8', offset, end), delimiter), end);
    }
    // Only blanks are left.
    if (offset === start) return;
    yield* records.splice(0);
  }
}
