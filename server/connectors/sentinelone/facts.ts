import { sql } from 'kysely';
import type { HotelScope } from '#server/engine/assessor.ts';
import { liveGeneration } from '#server/engine/sources/generations.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { windowOf } from '#server/scoring/measures.ts';
import { countAgentsBySite, linkedSites } from './agent-counts.ts';
import { severeLosses } from './agent-losses.ts';
import { threatIdIn, withoutFalsePositives, type StoredFacts } from './corrections.ts';

export const liveAgents = (db: Database) =>
  db
    .selectFrom('sentinelone_agents as agents')
    .where('agents.generation', '=', liveGeneration('sentinelOne'));

const liveApplications = (db: Database) =>
  liveAgents(db).innerJoin('sentinelone_applications as applications', (join) =>
    join
      .onRef('applications.generation', '=', 'agents.generation')
      .onRef('applications.agent_id', '=', 'agents.id'),
  );

const readAgents = (db: Database, sites: string[]) =>
  liveAgents(db)
    .select([
      'site',
      'id',
      'name',
      'type',
      'system',
      'version',
      'unencrypted_since as unencryptedSince',
      'outdated_since as outdatedSince',
      sql<boolean>`unencrypted_since is null`.as('isEncrypted'),
      sql<boolean>`outdated_since is null`.as('isUpToDate'),
      'last_active_at as lastActiveAt',
      'has_pending_actions as hasPendingActions',
      'is_scanned as isScanned',
    ])
    .where(isAnyOf('site', sites))
    .execute();

const readApplications = (db: Database, sites: string[]) =>
  liveApplications(db)
    .select(['site', 'agent_id as agentId', 'applications.name', 'risk_level as riskLevel'])
    .select('detected_at as detectedAt')
    .where(isAnyOf('site', sites))
    .execute();

/** The threats that count now, and those in `ids`, whose spells may have to close. */
const readThreats = (db: Database, sites: string[], since: Date, ids: string[]) =>
  db
    .selectFrom('sentinelone_threats')
    .select([
      'site',
      'id',
      'agent_id as agentId',
      'name',
      'computer',
      'classification',
      'detected_at as detectedAt',
      'is_resolved as isResolved',
      'is_mitigated as isMitigated',
      'is_false_positive as isFalsePositive',
    ])
    .where(isAnyOf('site', sites))
    .where((row) => row('is_resolved', '=', false).or('detected_at', '>=', since).or(isAnyOf('id', ids)))
    // A fixed order, since floating-point sums depend on it.
    .orderBy('id')
    .execute();

/** Each agent is a machine, and on average about one finding. */
export async function countFacts(db: Database, hotelIds: number[]): Promise<Map<number, number>> {
  const agentsAt = await countAgentsBySite(db, liveGeneration('sentinelOne'));
  const hotels = await linkedSites(db).where(isAnyOf('property_id', hotelIds)).execute();
  return new Map(hotels.map(({ id, sites }) => [id, 2 * agentsAt(sites)]));
}

/** Each hotel with its facts. */
export async function readFacts(db: Database, hotels: HotelScope[], calendar: Calendar) {
  if (hotels.length === 0) return [];
  const read = hotels.map((hotel) => {
    const facts: StoredFacts = { agents: [], applications: [], threats: [] };
    return { hotel, facts };
  });
  const bySite = new Map(
    read.flatMap(({ hotel, facts }) => hotel.sites.map(({ externalId }) => [externalId, facts] as const)),
  );

  const sites = [...bySite.keys()];
  const asOf = new Date(Math.min(...hotels.map((hotel) => hotel.asOf.getTime())));
  const since = calendar.startOf(windowOf({ asOf, calendar }).first);
  const threatIds = hotels.flatMap(({ openSpells }) =>
    openSpells.flatMap(({ key }) => threatIdIn(key) ?? []),
  );
  const [agents, applications, threats, losses] = await Promise.all([
    readAgents(db, sites),
    readApplications(db, sites),
    readThreats(db, sites, since, threatIds),
    severeLosses(db).select('property_id').execute(),
  ]);
  for (const row of agents) bySite.get(row.site)?.agents.push(row);
  for (const row of applications) bySite.get(row.site)?.applications.push(row);
  for (const row of threats) bySite.get(row.site)?.threats.push(row);

  return read.map(({ hotel, facts }) => {
    if (losses.some(({ property_id }) => property_id === hotel.hotelId)) facts.hasLostAgents = true;
    return { hotel, facts: withoutFalsePositives(facts, hotel.falsePositives, hotel.asOf) };
  });
}
