import { sql } from 'kysely';
import type { Database } from './database.ts';
import { letOthersIn } from './turns.ts';

/** A table is due once its changed rows exceed this many plus this share of it. */
const FEW_ROWS = 50;
const SHARE = 0.1;

/**
 * Does for the embedded database what autovacuum does for PostgreSQL. Without it, the rows that each sync and
 * rescoring replace would fill the disk, and queries would be planned with no statistics.
 */
export async function vacuumWhereDue(db: Database): Promise<void> {
  const { rows } = await sql<{ schema: string; name: string }>`
    select schemaname::text as schema, stats.relname::text as name
    from pg_stat_user_tables stats join pg_class on pg_class.oid = relid
    where relkind = 'r'
      and greatest(n_dead_tup, n_mod_since_analyze) > ${sql.lit(FEW_ROWS)} + ${sql.lit(SHARE)} * reltuples
  `.execute(db);

  for (const { schema, name } of rows) {
    await sql`vacuum ${sql.id(schema, name)}`.execute(db);
    await letOthersIn();
    await sql`analyze ${sql.id(schema, name)}`.execute(db);
    await letOthersIn();
  }
}
