// The schema is read from the database, so a new table is backed up without being named here.
import { sql } from 'kysely';
import type { Database, Transaction } from '#server/platform/database/database.ts';

interface ForeignKey {
  name: string;
  child: string;
  parent: string;
  isDeferrable: boolean;
}

async function readForeignKeys(db: Database): Promise<ForeignKey[]> {
  const { rows } = await sql<ForeignKey>`
    select conname::text as name, child.relname::text as child, parent.relname::text as parent,
      condeferrable as "isDeferrable"
    from pg_constraint
    join pg_class child on child.oid = conrelid
    join pg_class parent on parent.oid = confrelid
    where connamespace = current_schema()::regnamespace
    order by parent.relname`.execute(db);
  return rows;
}

/** Every table of ours, each after those that it refers to, except where foreign keys form a cycle. */
export async function tablesInOrder(db: Database): Promise<string[]> {
  const keys = await readForeignKeys(db);
  const { rows } = await sql<{ name: string }>`
    select relname::text as name from pg_class
    where relnamespace = current_schema()::regnamespace and relkind = 'r' and relname not like 'kysely%'
    order by relname`.execute(db);

  const unvisited = new Set(rows.map(({ name }) => name));
  const ordered: string[] = [];
  function visit(table: string) {
    if (!unvisited.delete(table)) return;
    for (const { child, parent } of keys) if (child === table) visit(parent);
    ordered.push(table);
  }
  for (const table of unvisited) visit(table);
  return ordered;
}

/**
 * Runs `load`, and only then checks the foreign keys that `tablesInOrder` cannot satisfy: those that close a cycle,
 * or that refer to their own table. The others are checked row by row, since deferred checks queue up in memory.
 */
export async function withCyclesDeferred(trx: Transaction, load: () => Promise<void>): Promise<void> {
  const order = await tablesInOrder(trx);
  const keys = (await readForeignKeys(trx)).filter(
    ({ child, parent }) => order.indexOf(parent) >= order.indexOf(child),
  );
  if (keys.length === 0) return load();

  const names = sql.join(keys.map(({ name }) => sql.id(name)));
  async function alterStrictKeys(mode: 'deferrable' | 'not deferrable') {
    for (const { name, child } of keys.filter(({ isDeferrable }) => !isDeferrable))
      await sql`alter table ${sql.table(child)} alter constraint ${sql.id(name)} ${sql.raw(mode)}`.execute(
        trx,
      );
  }

  await alterStrictKeys('deferrable');
  await sql`set constraints ${names} deferred`.execute(trx);
  await load();
  // All of them, since a table with any check pending cannot be altered.
  await sql`set constraints all immediate`.execute(trx);
  await alterStrictKeys('not deferrable');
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
