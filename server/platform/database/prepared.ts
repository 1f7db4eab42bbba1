import { CompiledQuery, sql, type Compilable, type PostgresPool, type PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import type { Database } from './database.ts';

const statementNames = new Map<string, string>();

/** Stands for the nth value that a prepared query is run with, counted from 1. */
export const parameter = <Value>(position: number) => sql.raw<Value>(`$${position}`);

/**
 * For the few one-row queries that nearly every call makes, where building and planning cost more than running.
 * It is built once, and planned once for each connection, so its best plan must not depend on its values.
 */
export function prepared<Row>(build: (db: Database) => Compilable<Row>) {
  let text: string | undefined;
  return async (db: Database, ...values: unknown[]): Promise<Row | undefined> => {
    text ??= build(db).compile().sql;
    if (!statementNames.has(text)) statementNames.set(text, `prepared_${statementNames.size}`);
    return (await db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows[0];
  };
}

/** Kysely sends no statement names, and PostgreSQL keeps a plan only for a named statement. */
export const withStatementNames = (pool: pg.Pool): PostgresPool => ({
  options: pool.options,
  end: () => pool.end(),
  async connect() {
    const client = await pool.connect();
    const query = (text: string, values: unknown[]) =>
      client.query({ name: statementNames.get(text), text, values });
    // Kysely would also pass cursors, but none is configured.
    return { query: query as unknown as PostgresPoolClient['query'], release: client.release.bind(client) };
  },
});
