import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { Migrator, type Migration } from 'kysely/migration';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Database } from './database.ts';

const files = import.meta.glob<string>('./migrations/*.sql', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** A statement ends with a semicolon at the end of a line. The embedded database takes one at a time. */
const statementsOf = (script: string) => script.split(/;[ \t]*\r?$/m).filter((part) => part.trim() !== '');

const migrations: Record<string, Migration> = Object.fromEntries(
  Object.entries(files).map(([file, script]) => [
    path.basename(file, '.sql'),
    {
      async up(db) {
        for (const statement of statementsOf(script)) await sql.raw(statement).execute(db);
      },
    } satisfies Migration,
  ]),
);

export const MIGRATION_NAMES = Object.keys(migrations).toSorted();

export async function appliedMigrations(db: Database): Promise<string[]> {
  const found = await sql<{
    exists: boolean;
  }>`select to_regclass('kysely_migration') is not null as exists`.execute(db);
  if (!found.rows[0]?.exists) return [];

  const { rows } = await sql<{ name: string }>`select name from kysely_migration order by name`.execute(db);
  return rows.map((row) => row.name);
}

/** Whether the database has data from an earlier version. It refuses one from a later version. */
export async function needsUpgrade(db: Database): Promise<boolean> {
  const applied = await appliedMigrations(db);
  const unknown = applied.find((name) => !MIGRATION_NAMES.includes(name));
  if (unknown) throw new Failure('database_too_new', { migration: unknown });
  return applied.length > 0 && applied.length < MIGRATION_NAMES.length;
}

/** Applies the migrations up to `last`, or all, in one transaction. A lock serializes servers that start together. */
export async function migrate(db: Database, last?: string): Promise<void> {
  // The migrator first reads every table's columns, which takes the embedded database a third of a second.
  if (!last && isDeepStrictEqual(await appliedMigrations(db), MIGRATION_NAMES)) return;
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } });
  const { error } = await (last ? migrator.migrateTo(last) : migrator.migrateToLatest());
  if (error) throw error;
}
