import type { Problem } from '#contract/problem.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import type { Columns, RawRow } from './columns.ts';
import { Rejections } from './rejections.ts';
import { scanTable } from './scan-table.ts';
import { cleanText } from './values.ts';

const MOST_EXTRAS = 50;

export interface Row<Name extends string> {
  line: number;
  /** Trimmed, and empty where the file has no value. */
  cells: Record<Name, string>;
  /** The columns that the file, or this JSON object, does not have at all. An update keeps their stored values. */
  absent: ReadonlySet<Name>;
  /** The filled cells under the headings that `takesExtra` took, trimmed but not checked. */
  extras?: [heading: string, value: string][];
}

export interface Table<Name extends string> {
  rows: Row<Name>[];
  rejections: Rejections;
  notes: Problem[];
}

interface Options {
  encoding?: string;
  /** Asked once about each heading that names no column. */
  takesExtra?: (heading: string) => boolean;
}

/** Reads a CSV, JSON or .xlsx file as people save it. Refuses a file that cannot be read; rejects a row that cannot. */
export async function readTable<Name extends string>(
  file: Uint8Array,
  columns: Columns<Name>,
  { encoding, takesExtra }: Options = {},
): Promise<Table<Name>> {
  const table = { rows: [] as Row<Name>[], rejections: new Rejections() };
  const taken = new Set<string>();
  const checkRow = rowChecker(columns);

  const { notes, unusedColumns } = await scanTable(file, columns, {
    encoding,
    accept(raw) {
      const row = attempt(table, raw.line, () => checkRow(raw));
      if (row) table.rows.push(taken.size > 0 ? { ...row, extras: extrasOf(raw, taken) } : row);
    },
    reject: (line, problem) => table.rejections.add(line, problem),
    takes(heading) {
      if (!taken.has(heading) && taken.size < MOST_EXTRAS && takesExtra?.(heading)) taken.add(heading);
      return taken.has(heading);
    },
  });
  return { ...table, notes: [...notes, ...unusedColumns] };
}

/** Converts each row. One for which `convert` throws a `Failure` is rejected with that reason. */
export async function convertRows<Source extends { line: number }, Value extends object>(
  table: { rows: Source[]; rejections: Rejections },
  convert: (row: Source) => Value,
): Promise<Value[]> {
  const values: Value[] = [];
  for await (const row of paced(table.rows)) {
    const value = attempt(table, row.line, () => convert(row));
    if (value) values.push(value);
  }
  return values;
}

function attempt<Value>({ rejections }: { rejections: Rejections }, line: number, read: () => Value) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof Refusal) throw error;
    rejections.add(line, error.problem);
    return undefined;
  }
}

const extrasOf = (raw: RawRow, headings: Set<string>) =>
  [...headings]
    .map((heading): [string, string] => [heading, cleanText(raw.under(heading) ?? '')])
    .filter(([, value]) => value !== '');

function rowChecker<Name extends string>(columns: Columns<Name>) {
  const names = Object.keys(columns) as Name[];
  // Rows that lack the same columns share one set, found by a bit for each column.
  const absences = new Map<number, Set<Name>>();

  return ({ line, values }: RawRow): Row<Name> => {
    const cells = {} as Record<Name, string>;
    let shape = 0;
    for (const column of names) {
      const { required, mayBeEmpty, longest } = columns[column];
      const given = values.get(column);
      const value = cleanText(given ?? '');
      if (required && !mayBeEmpty && value === '') throw new Failure('import_missing_value', { column });
      if (value.length > longest) throw new Failure('import_value_too_long', { column, longest });
      cells[column] = value;
      shape = 2 * shape + (given === undefined ? 0 : 1);
    }

    const absent = absences.get(shape) ?? new Set(names.filter((column) => !values.has(column)));
    absences.set(shape, absent);
    return { line, cells, absent };
  };
}
