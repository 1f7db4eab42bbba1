import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';
import { MIB } from '#contract/sizes.ts';
import { describeProblem, Failure, Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import type { Columns, RawRow } from './columns.ts';
import { decodeText } from './decode-text.ts';
import { readCsv } from './read-csv.ts';
import { looksLikeJson, readJson } from './read-json.ts';
import { Rejections } from './rejections.ts';
import { checkRowCount, type RowSink } from './row-sink.ts';
import { cleanText, excerpt } from './values.ts';

const MOST_NAMED_HEADINGS = 10;

export interface Row<Name extends string> {
  line: number;
  /** Trimmed, and empty where the file has no value. */
  cells: Record<Name, string>;
}

export interface Table<Name extends string> {
  rows: Row<Name>[];
  rejections: Rejections;
  notes: Problem[];
}

/** Reads a CSV or JSON file as people save it. Refuses a file that cannot be read; rejects a row that cannot. */
export async function readTable<Name extends string>(
  file: Uint8Array,
  columns: Columns<Name>,
): Promise<Table<Name>> {
  if (file.length > LARGEST_TABLE_BYTES) {
    throw new Refusal(413, 'import_too_large', { megabytes: LARGEST_TABLE_BYTES / MIB });
  }
  const text = withoutFence(decodeText(file).replaceAll(/\r\n?/g, '\n'));
  if (text.trim() === '') throw new Refusal(400, 'import_empty');

  const table: Table<Name> = { rows: [], rejections: new Rejections(), notes: [] };
  const ignored = new Set<string>();
  let count = 0;

  const sink: RowSink = {
    accept(raw) {
      const row = attempt(table, raw.line, () => checkRow(raw, columns));
      if (row) table.rows.push(row);
      checkRowCount((count += 1));
    },
    reject(line, problem) {
      table.rejections.add(line, problem);
      checkRowCount((count += 1));
    },
    ignore: (headings) => headings.forEach((heading) => ignored.add(excerpt(heading))),
  };
  await (looksLikeJson(text) ? readJson : readCsv)(text, columns, sink);

  if (ignored.size > 0) {
    const named = [...ignored].slice(0, MOST_NAMED_HEADINGS).join(', ');
    table.notes.push(describeProblem('import_ignored_columns', { columns: named, count: ignored.size }));
  }
  return table;
}

/** Text copied from a chat or a README brings its code fence. The lines keep their numbers. */
const withoutFence = (text: string) =>
  text.startsWith('```') ? text.replace(/^.*/, '').trimEnd().replace(/```$/, '') : text;

/** Converts each row. One for which `convert` throws a `Failure` is rejected with that reason. */
export async function convertRows<Name extends string, Value extends object>(
  table: Table<Name>,
  convert: (row: Row<Name>) => Value,
): Promise<Value[]> {
  const values: Value[] = [];
  for await (const row of paced(table.rows)) {
    const value = attempt(table, row.line, () => convert(row));
    if (value) values.push(value);
  }
  return values;
}

function attempt<Value>({ rejections }: Table<string>, line: number, read: () => Value) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof Refusal) throw error;
    rejections.add(line, error.problem);
    return undefined;
  }
}

function checkRow<Name extends string>({ line, values }: RawRow, columns: Columns<Name>): Row<Name> {
  const cells = Object.entries<Columns<Name>[Name]>(columns).map(([column, { required, longest }]) => {
    const value = cleanText(values.get(column) ?? '');
    if (required && value === '') throw new Failure('import_missing_value', { column });
    if (value.length > longest) throw new Failure('import_value_too_long', { column, longest });
    return [column, value];
  });
  return { line, cells: Object.fromEntries(cells) as Record<Name, string> };
}
