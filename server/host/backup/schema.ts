// What the database holds is asked of the database, so a new table is backed up without being named here.
import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';

interface TableRow {
  name: string;
  parents: string[];
}

/** Every table of ours, each after those that it refers to. */
export async function tablesInOrder(db: Database): Promise<string[]> {
  const { rows } = await sql<TableRow>`
    select relname::text as name, array(
      select parent.relname::text from pg_constraint join pg_class parent on parent.oid = confrelid
      where conrelid = own.oid and confrelid <> conrelid
    ) as parents
    from pg_class own
    where relnamespace = current_schema()::regnamespace and relkind = 'r' and relname not like 'kysely%'
    order by relname`.execute(db);

  const ordered = new Set<string>();
  function add({ name, parents }: TableRow) {
    for (const parent of rows) if (parents.includes(parent.name) && !ordered.has(parent.name)) add(parent);
    ordered.add(name);
  }
  for (const table of rows) add(table);
  return [...ordered];
}

export async function readSequences(db: Database): Promise<Record<string, number>> {
  const { rows } = await sql<{ name: string; last: number }>`
    select sequencename::text as name, last_value as last from pg_sequences
    where schemaname = current_schema() and last_value is not null`.execute(db);
  return Object.fromEntries(rows.map(({ name, last }) => [name, last]));
}

export async function setSequences(db: Database, sequences: Record<string, number>): Promise<void> {
  for (const [name, last] of Object.entries(sequences)) {
    await sql`select setval(quote_ident(${name})::regclass, ${last})`.execute(db);
  }
}
