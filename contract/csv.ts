// The screens and the server write their exports alike.
import { stringify, type Options } from 'csv-stringify/browser/esm/sync';
import type { Language } from './fields.ts';
import { addFormulaGuard } from './formula-guard.ts';

export type CellValue = string | number | boolean | null | undefined;

/** What Excel expects under each language's regional settings. */
const PUNCTUATION: Record<Language, { separator: string; decimalMark: string }> = {
  en: { separator: ',', decimalMark: '.' },
  fr: { separator: ';', decimalMark: ',' },
};

const DECIMALS = 4;

const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;

export interface CsvFormat {
  language: Language;
  /** This device's unless given. */
  timeZone?: string;
  yes: string;
  no: string;
}

function cellWriter({ language, timeZone, yes, no }: CsvFormat) {
  // Swedish writes YYYY-MM-DD HH:MM:SS, which Excel takes for a date under any regional settings.
  const clock = new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'medium', timeZone });
  const { decimalMark } = PUNCTUATION[language];

  return (value: CellValue): string => {
    if (value == null) return '';
    if (typeof value === 'boolean') return value ? yes : no;
    if (typeof value === 'number') {
      return Number.isFinite(value) ? String(Number(value.toFixed(DECIMALS))).replace('.', decimalMark) : '';
    }
    const time = INSTANT.test(value) ? Date.parse(value) : Number.NaN;
    if (!Number.isNaN(time)) return clock.format(time);
    // The library's own guard would also take a French -1,5 for a formula.
    return addFormulaGuard(value);
  };
}

const layoutWith = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: 'windows',
  // Readers split on a lone line break, and may trim an unquoted cell.
  quoted_match: /[\r\n]|^ | $/,
});

// Without the mark Excel reads the file in the system's legacy encoding.
const headerOf = (titles: string[], layout: Options) => stringify([titles], { ...layout, bom: true });

export interface CsvField<Row> {
  title: string;
  value: (row: Row) => CellValue;
}

/** A file is its `header`, followed by the `lines` of any number of batches of rows. */
export function csvWriter<Row>(fields: CsvField<Row>[], format: CsvFormat) {
  const write = cellWriter(format);
  const layout = layoutWith(PUNCTUATION[format.language].separator);
  return {
    header: headerOf(
      fields.map(({ title }) => write(title)),
      layout,
    ),
    lines: (rows: Row[]) =>
      stringify(
        rows.map((row) => fields.map(({ value }) => write(value(row)))),
        layout,
      ),
  };
}

function plainCell(value: CellValue | Date): string {
  if (value == null) return '';
  if (value instanceof Date) return value.toISOString();
  return typeof value === 'string' ? addFormulaGuard(value) : String(value);
}

/** The same bytes in every language and time zone, for files that are hashed. `columns` are by header. */
export function plainCsvWriter<Row>(columns: Record<string, (row: Row) => CellValue | Date>) {
  const layout = layoutWith(',');
  const values = Object.values(columns);
  return {
    header: headerOf(Object.keys(columns), layout),
    lines: (rows: Row[]) =>
      stringify(
        rows.map((row) => values.map((value) => plainCell(value(row)))),
        layout,
      ),
  };
}
