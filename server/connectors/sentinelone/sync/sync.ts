import { sql } from 'kysely';
import type { Commit, ObsoleteGenerations, SyncContext } from '#server/engine/connector.ts';
import { saveSites, unlistSitesBut, type VendorSite } from '#server/engine/sites/vendor-sites.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { letOthersIn } from '#server/platform/database/turns.ts';
import { noteAgentLosses } from '../agent-losses.ts';
import { createClient, type Settings } from '../client.ts';
import { stageAgents, type Agent } from './agents.ts';
import { stageApplications } from './applications.ts';
import { noteMissingAgents } from './missing-agents.ts';
import type { Step } from './read-list.ts';
import { stageSites } from './sites.ts';
import { acceptThreats, moveThreats, stageThreats } from './threats.ts';

const STAGED_TABLES = [
  'sentinelone_licences',
  'sentinelone_agents',
  'sentinelone_applications',
  'sentinelone_staged_threats',
] as const;

/** Sites that records name but the list of sites does not, as when one is made during the sync. */
function sitesNamedOnlyBy(named: [id: string, name: string][], listedIds: string[]): VendorSite[] {
  const names = new Map(named);
  for (const id of listedIds) names.delete(id);
  return [...names].map(([externalId, name]) => ({ externalId, name: name || externalId, isHealthy: true }));
}

const sitesOf = (agents: Agent[]) => new Set(agents.map(({ site }) => site));

const presenceOf = (agents: Agent[]) => ({
  withAgent: sitesOf(agents),
  withActiveAgent: sitesOf(agents.filter(({ isActive }) => isActive)),
});
type Presence = ReturnType<typeof presenceOf>;

/** A console still lists a hotel that is offline, so only a recently active agent counts as an arrival. */
async function arrivalsOf(trx: Transaction, { withAgent, withActiveAgent }: Presence, now: Date) {
  const sites = await trx
    .selectFrom('sites')
    .select(['id', 'external_id', 'arrived_at'])
    .where('source', '=', 'sentinelOne')
    .execute();
  const hasArrived = (site: (typeof sites)[number]) =>
    (site.arrived_at ? withActiveAgent : withAgent).has(site.external_id);
  return {
    arrivals: sites.filter(hasArrived).map(({ id }) => ({ siteId: id, at: now })),
    silentSiteIds: sites.filter((site) => !hasArrived(site)).map(({ id }) => id),
  };
}

/** A new generation is unknown to the planner, which would then read the whole of it to find a few rows. */
async function updateStatistics(db: Database, table: (typeof STAGED_TABLES)[number]) {
  await sql`analyze (skip_locked) ${sql.table(table)} (generation)`.execute(db);
  await letOthersIn();
}

/** Gives only what the switch needs, so that the rest is not held while hotels are assessed. */
async function stage(step: Step) {
  const { sites, listedIds } = await stageSites(step);
  const agents = await stageAgents(step);
  await updateStatistics(step.db, 'sentinelone_agents');
  await stageApplications(step, agents);
  await updateStatistics(step.db, 'sentinelone_applications');
  const threats = await stageThreats(step, listedIds, agents);

  const { live, movedIds, goneIds, returnedIds } = agents;
  return {
    sites: [...sites, ...sitesNamedOnlyBy([...agents.sites, ...threats.sites], listedIds)],
    listedIds: [...new Set([...listedIds, ...agents.sites.keys()])],
    presence: presenceOf(live),
    agents: { movedIds, goneIds, returnedIds },
    threats,
  };
}

export async function sync(context: SyncContext<Settings>): Promise<Commit> {
  const { generation, now } = context;
  const step = { ...context, client: createClient(context.http, context.settings) };
  const { sites, listedIds, presence, agents, threats } = await stage(step);

  return async (trx) => {
    await saveSites(trx, 'sentinelOne', sites);
    await unlistSitesBut(trx, 'sentinelOne', listedIds);
    await moveThreats(trx, generation, agents.movedIds);
    await acceptThreats(trx, step, threats);
    await noteMissingAgents(trx, step, agents);
    await noteAgentLosses(trx, step);
    return { ...(await arrivalsOf(trx, presence, now)), memory: threats.memory };
  };
}

export async function discardStaged(db: Database, { upTo, live }: ObsoleteGenerations): Promise<void> {
  for (const table of STAGED_TABLES) {
    await letOthersIn();
    await db.deleteFrom(table).where('generation', '<=', upTo).where('generation', '!=', live).execute();
  }
}
