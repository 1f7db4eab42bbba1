import type { Database } from '#server/database/database.ts';
import { isAnyOf } from '#server/database/sql.ts';
import type { HotelScope } from '#server/sources/connector.ts';

/** The names of a hotel's sites, by their ids. */
export async function readSiteNames(db: Database, { sites }: HotelScope): Promise<Map<number, string>> {
  const ids = sites.map(({ id }) => id);
  const rows = await db
    .selectFrom('sites')
    .select(['id', 'name'])
    .where(isAnyOf('id', ids))
    .orderBy('id')
    .execute();
  return new Map(rows.map(({ id, name }) => [id, name]));
}
