import { sql } from 'kysely';
import type { Arrival } from '#server/engine/connector.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';

/** Stores arrival times, which never move backwards, and returns the ids of the sites' hotels. */
export async function recordArrivals(trx: Transaction, arrivals: Arrival[]): Promise<number[]> {
  const { rows } = await sql<{ property_id: number | null; is_guest: boolean }>`
    update sites set arrived_at = greatest(arrived_at, latest.at)
    from (
      select "siteId", max(at) as at
      from jsonb_to_recordset(${json(arrivals)}) as arrival("siteId" integer, at timestamptz) group by "siteId"
    ) latest
    where sites.id = latest."siteId"
    returning property_id, is_guest`.execute(trx);
  return [...new Set(rows.flatMap((site) => (site.is_guest ? [] : (site.property_id ?? []))))];
}

export async function hotelsOfSites(trx: Transaction, siteIds: number[]): Promise<number[]> {
  const sites = await trx.selectFrom('sites').select('property_id').where(isAnyOf('id', siteIds)).execute();
  return sites.flatMap(({ property_id }) => property_id ?? []);
}
