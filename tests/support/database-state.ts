import { sql } from 'kysely';
import { tablesInOrder } from '#server/host/backup/schema.ts';

/** A digest of each table's rows, by which to tell that nothing changed. */
export async function stateOf(db) {
  const digests = (await tablesInOrder(db)).map(
    (table) =>
      sql`select ${sql.lit(table)} as name, md5(string_agg(own::text, '' order by own::text)) as digest from ${sql.table(table)} own`,
  );
  const { rows } = await sql.join(digests, sql` union all `).execute(db);
  return Object.fromEntries(rows.map(({ name, digest }) => [name, digest]));
}
