import { sql, type InferResult } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listSites, Site } from '#contract/calls/sites.ts';
import { SECRET_MASK } from '#contract/calls/vendor.ts';
import { BUILT_IN_SOURCES, catalogue } from '#contract/catalogue/index.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey, matches, page } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { labelled } from '#server/platform/database/label-search.ts';
import { STALE_AFTER_MS } from '#server/scoring/coverage.ts';
import { BY_NAME, vendorIdOf } from './external-id.ts';

const selectSites = (db: Database) =>
  db
    .selectFrom('sites')
    .leftJoin('properties', 'properties.id', 'sites.property_id')
    .selectAll('sites')
    .select('properties.name as hotel');

const toSite = (row: InferResult<ReturnType<typeof selectSites>>[number]): Site => ({
  pid: row.id,
  name: row.name,
  external_id: vendorIdOf(row.external_id),
  is_health: row.is_healthy,
  link_to: row.hotel,
  api_key: row.sealed_key ? SECRET_MASK : '',
  is_guest: row.is_guest,
  is_listed: row.is_listed,
  last_arrival_at: row.arrived_at?.toISOString() ?? null,
});

export async function readSite(db: Database, id: number): Promise<Site> {
  const row = await selectSites(db).where('sites.id', '=', id).executeTakeFirst();
  if (!row) throw new Refusal(404, 'no_such_site');
  return toSite(row);
}

/** How these sites are linked. */
export const readLinks = (db: Database, ids: number[]) =>
  db
    .selectFrom('sites')
    .leftJoin('properties', 'properties.id', 'sites.property_id')
    .select(['sites.id', 'sites.name', 'property_id as hotelId', 'properties.name as link_to', 'is_guest'])
    .where(isAnyOf('sites.id', ids))
    .execute();

const MAY_BE_SILENT = BUILT_IN_SOURCES.filter((source) => catalogue[source].hasSilentSites);

const isSilentAt = (now: Date) =>
  sql<boolean>`(${isAnyOf('source', MAY_BE_SILENT)} and (arrived_at > ${new Date(now.getTime() - STALE_AFTER_MS)}) is not true)`;

export async function readSites(
  db: Database,
  now: Date,
  { type, unlinked, ...request }: QueryOf<typeof listSites>,
) {
  const isSilent = isSilentAt(now);
  const sites = selectSites(db)
    .select(isSilent.as('is_silent'))
    // A site that the vendor dropped is shown only while it is linked to a hotel.
    .where((where) => where.or([where('is_listed', '=', true), where('property_id', 'is not', null)]))
    .$if(type !== undefined, (query) => query.where(sql.ref('source'), '=', type))
    .$if(unlinked === true, (query) => query.where('property_id', 'is', null));
  const { rows, total } = await page(sites, request, {
    search: ['sites.name', (text) => sql`upper(external_id) = upper(${text})`],
    searchAlso: [
      'properties.name',
      (text) => sql`(not starts_with(external_id, ${BY_NAME}) and ${matches(['external_id'], text)})`,
      labelled(sql`not is_listed`, (t) => t('sites.unlisted')),
      labelled(sql`is_listed and is_healthy and not ${isSilent}`, (t) => t('sites.healthy')),
      labelled(sql`is_listed and is_healthy and ${isSilent}`, (t) => t('sites.silent')),
      labelled(sql`is_listed and not is_healthy`, (t) => t('sites.unhealthy')),
    ],
    sorts: {
      name: sortKey('sites.name'),
      pid: 'sites.id',
      link_to: sortKey('properties.name'),
      is_health: sql`(is_healthy and not ${isSilent})`,
    },
    defaultSort: 'name',
    tieBreak: ['sites.id'],
  });
  return { sites: rows.map((row) => ({ ...toSite(row), is_silent: row.is_silent })), total };
}
