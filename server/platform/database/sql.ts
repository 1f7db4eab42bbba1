import { setImmediate as yieldToOthers } from 'node:timers/promises';
import {
  sql,
  Transaction as KyselyTransaction,
  type Expression,
  type Insertable,
  type RawBuilder,
} from 'kysely';
import type { Database, Tables, Transaction } from './database.ts';

/** PostgreSQL stores neither NUL nor half a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export const isStorable = (text: string) => text.search(UNSTORABLE) === -1;
export const storable = (text: string) => text.replaceAll(UNSTORABLE, '\uFFFD');

/** `JSON.stringify` writes both kinds as escapes, so most values need no second pass. */
const UNSTORABLE_ESCAPE = /\\u(?:0000|d[89a-f])/;

export function storableJson(value: unknown): string {
  const text = JSON.stringify(value);
  if (!UNSTORABLE_ESCAPE.test(text)) return text;
  return JSON.stringify(value, (_key, part: unknown) => (typeof part === 'string' ? storable(part) : part));
}

/** A value for a jsonb column, the same on both drivers. */
export const json = <Value>(value: Value): RawBuilder<Value> => sql`${storableJson(value)}::text::jsonb`;

/** Like `in`, but with one parameter however long the list, and false for an empty one. */
export function isAnyOf(column: string, values: readonly number[] | readonly string[]): Expression<boolean> {
  return sql<boolean>`${sql.ref(column)} = any(${values})`;
}

const BATCH_ROWS = 500;

export interface Conflict<Column> {
  /** The columns of the unique index. No two of the rows may share them. */
  on: readonly Column[];
  /** The columns to update on conflict. With none, the existing row is kept. */
  update: readonly Column[];
}

/**
 * Inserts rows of one shape in batches, each a single JSON parameter, which is many times faster than a parameter
 * per value. Returns the number of rows written.
 */
export async function insertMany<Table extends keyof Tables>(
  db: Database,
  table: Table,
  rows: Insertable<Tables[Table]>[],
  conflict?: Conflict<keyof Tables[Table] & string>,
): Promise<number> {
  const columns = columnList(Object.keys(rows[0] ?? {}));
  let written = 0;
  for (let start = 0; start < rows.length; start += BATCH_ROWS) {
    const batch = json(rows.slice(start, start + BATCH_ROWS));
    const { numAffectedRows } = await sql`
      insert into ${sql.table(table)} (${columns})
      select ${columns} from jsonb_populate_recordset(null::${sql.table(table)}, ${batch})
      ${conflictClause(conflict)}`.execute(db);
    written += Number(numAffectedRows ?? 0);
    // The embedded database runs on this thread, so yield between batches.
    await yieldToOthers();
  }
  return written;
}

const columnList = (columns: readonly string[]) => sql.join(columns.map((column) => sql.ref(column)));

function conflictClause(conflict: Conflict<string> | undefined) {
  if (!conflict) return sql``;
  if (conflict.update.length === 0) return sql`on conflict (${columnList(conflict.on)}) do nothing`;

  const updates = conflict.update.map((column) => sql`${sql.ref(column)} = excluded.${sql.ref(column)}`);
  return sql`on conflict (${columnList(conflict.on)}) do update set ${sql.join(updates)}`;
}

/** Takes a named lock, shared by all servers, until the transaction ends. */
export async function advisoryLock(trx: Transaction, name: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(trx);
}

/** Runs `work` in `db` if that is a transaction, or else in a new one. */
export function inTransaction<Result>(
  db: Database,
  work: (trx: Transaction) => Promise<Result>,
): Promise<Result> {
  return db instanceof KyselyTransaction ? work(db as Transaction) : db.transaction().execute(work);
}

const UNIQUE_VIOLATION = '23505';

/** The name of the unique index that an error is about, if it is about one. */
export function violatedIndex(error: unknown): string | undefined {
  if (!(error instanceof Error) || !('code' in error) || error.code !== UNIQUE_VIOLATION) return undefined;
  return 'constraint' in error ? String(error.constraint) : undefined;
}
