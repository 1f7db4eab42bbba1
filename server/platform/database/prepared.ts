import { CompiledQuery, type PostgresPool, type PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import type { Database } from './database.ts';

const names = new Map<string, string>();

/**
 * A query for one row that nearly every call makes, where building and planning it would cost more than running it.
 * PostgreSQL plans it once for each connection, so its best plan must not depend on its values.
 */
export function prepared<Row>(text: string) {
  if (!names.has(text)) names.set(text, `prepared_${names.size}`);
  return async (db: Database, ...values: (string | number)[]): Promise<Row | undefined> =>
    (await db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows[0];
}

/** The pool as Kysely uses it, but that it sends those queries under their names. */
export const namingPrepared = (pool: pg.Pool): PostgresPool => ({
  options: pool.options,
  end: () => pool.end(),
  async connect() {
    const client = await pool.connect();
    const query = (text: string, values: unknown[]) => client.query({ name: names.get(text), text, values });
    // Kysely would also pass cursors, but none is configured.
    return { query: query as unknown as PostgresPoolClient['query'], release: client.release.bind(client) };
  },
});
