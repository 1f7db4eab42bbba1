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

export interface CsvField<Row> {
  title: string;
  value: (row: Row) => CellValue;
}

/** A file is its `header`, followed by the `lines` of any number of batches of rows. */
export function csvWriter<Row>(fields: CsvField<Row>[], format: CsvFormat) {
  const write = cellWriter(format);
  const options: Options = {
    delimiter: PUNCTUATION[format.language].separator,
    record_delimiter: 'windows',
    // Readers split on a lone line break, and may trim an unquoted cell.
    quoted_match: /[\r\n]|^ | $/,
  };
  return {
    // Without the mark Excel reads the file in the system's legacy encoding.
    header: stringify([fields.map(({ title }) => write(title))], { ...options, bom: true }),
    lines: (rows: Row[]) =>
      stringify(
        rows.map((row) => fields.map(({ value }) => write(value(row)))),
        options,
      ),
  };
}
