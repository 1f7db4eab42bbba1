import type { VendorId } from '#contract/catalogue/index.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';

export interface VendorSite {
  externalId: string;
  name: string;
  isHealthy: boolean;
}

/** Upserts sites, keeping their links. Returns all the source's site ids by external id. */
export async function saveSites(
  db: Database,
  source: VendorId,
  sites: VendorSite[],
): Promise<Map<string, number>> {
  const known = await siteIds(db, source);
  const rows = [...new Map(sites.map((site) => [site.externalId, site])).values()].map((site) => ({
    source,
    external_id: site.externalId,
    name: site.name,
    is_healthy: site.isHealthy,
    is_listed: true,
  }));
  const conflict = { on: ['source', 'external_id'], update: ['name', 'is_healthy', 'is_listed'] } as const;

  // Pass the ids of known sites, or each upsert would consume a sequence id.
  const old = rows.flatMap((row) =>
    known.has(row.external_id) ? [{ ...row, id: known.get(row.external_id) }] : [],
  );
  await insertMany(db, 'sites', old, conflict);
  await insertMany(
    db,
    'sites',
    rows.filter((row) => !known.has(row.external_id)),
    conflict,
  );
  return siteIds(db, source);
}

export async function siteIds(db: Database, source: VendorId): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('sites')
    .select(['external_id', 'id'])
    .where('source', '=', source)
    .execute();
  return new Map(rows.map((row) => [row.external_id, row.id]));
}

/** Marks the sites that the vendor no longer lists. They keep their links, in case they come back. */
export async function unlistSitesBut(db: Database, source: VendorId, listedIds: string[]): Promise<void> {
  await db
    .updateTable('sites')
    .set({ is_listed: false, is_healthy: false })
    .where('source', '=', source)
    .where((where) => where.not(isAnyOf('external_id', listedIds)))
    .execute();
}
