import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Category } from './categories.ts';
import { COUNTS, type NetworkDay } from './collect-traffic.ts';

/** Replaces the list, except that a category which could not be read keeps its row. */
export async function saveCategories(db: Database, categories: Category[], malformedIds: string[]) {
  const rows = categories.map(({ id, name, description, isSecurity, isInternal }) => ({
    external_id: id,
    name,
    description,
    is_security: isSecurity,
    is_internal: isInternal,
  }));
  await db
    .deleteFrom('dns_categories')
    .where((where) => where.not(isAnyOf('external_id', malformedIds)))
    .execute();
  await insertMany(db, 'dns_categories', rows, { on: ['external_id'], update: [] });
}

/** A day that DNSFilter no longer reports keeps its row, so that its retention cannot erase our window. */
export async function saveTraffic(db: Database, days: NetworkDay[], siteIds: Map<string, number>) {
  const rows = days.flatMap(({ networkId, day, counts }) => {
    const siteId = siteIds.get(networkId);
    return siteId === undefined ? [] : [{ site_id: siteId, day, ...counts }];
  });
  await insertMany(db, 'dns_traffic', rows, { on: ['site_id', 'day'], update: [...COUNTS] });
}

export async function sitesWithRequests(db: Database, siteIds: number[], window: { first: Day; last: Day }) {
  const rows = await db
    .selectFrom('dns_traffic')
    .select('site_id')
    .distinct()
    .where(isAnyOf('site_id', siteIds))
    .where('day', '>=', window.first)
    .where('day', '<=', window.last)
    .where('requests', '>', 0)
    .execute();
  return rows.map(({ site_id }) => site_id);
}
