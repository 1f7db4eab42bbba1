import { sql, type Expression } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import { sum } from '#server/scoring/curves.ts';

/** One pass over a generation. The planner has no statistics for a new one, and would join it row by row. */
export async function countAgentsBySite(db: Database, generation: number | Expression<number>) {
  const rows = await db
    .selectFrom('sentinelone_agents')
    .select(['site', sql<number>`count(*)`.as('agents')])
    .where('generation', '=', generation)
    .groupBy('site')
    .execute();
  const counts = new Map(rows.map(({ site, agents }) => [site, agents]));
  return (sites: string[]) => sum(sites.map((site) => counts.get(site) ?? 0));
}

/** Each hotel with the sites that count for it. */
export const linkedSites = (db: Database) =>
  db
    .selectFrom('sites')
    .select([sql<number>`property_id`.as('id'), sql<string[]>`array_agg(external_id)`.as('sites')])
    .where('source', '=', 'sentinelOne')
    .where('is_guest', '=', false)
    .where('property_id', 'is not', null)
    .groupBy('property_id');
