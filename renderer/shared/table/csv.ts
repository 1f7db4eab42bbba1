import { csvWriter, type CsvFormat } from '#contract/csv.ts';
import type { Column } from './columns.ts';

/** The rows under their columns' titles. A column with no value, such as one of buttons, is left out. */
export function toCsv<Row>(columns: Column<Row>[], rows: Row[], format: CsvFormat): string {
  const fields = columns.flatMap(({ title, value, exported = value }) =>
    exported ? [{ title, value: exported }] : [],
  );
  const { header, lines } = csvWriter(fields, format);
  return header + lines(rows);
}

const LONGEST_STEM = 60;

/** A name that every file system takes. `day` is YYYY-MM-DD. */
export function csvFileName(table: string, day: string): string {
  const words = table.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${words.join('-').slice(0, LONGEST_STEM)}_${day}.csv`;
}
