import type { Commit, ObsoleteGenerations, SyncContext } from '#server/engine/connector.ts';
import { saveSites, unlistSitesBut, type VendorSite } from '#server/engine/sites/vendor-sites.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { noteAgentLosses } from '../agent-losses.ts';
import { createClient, type Settings } from '../client.ts';
import type { AgentRow } from '../tables.ts';
import { stageAgents } from './agents.ts';
import { stageApplications } from './applications.ts';
import { noteMissingAgents } from './missing-agents.ts';
import { stageSites } from './sites.ts';
import { mergeThreats, moveThreats, stageThreats } from './threats.ts';

const ACTIVE_WITHIN_MS = 48 * HOUR_MS;

const STAGED_TABLES = ['sentinelone_licences', 'sentinelone_agents', 'sentinelone_applications'] as const;

/** Sites that records name but the list of sites does not, as when one is made during the sync. */
function sitesNamedOnlyBy(
  records: { siteId: string; siteName: string }[],
  listedIds: string[],
): VendorSite[] {
  const names = new Map(records.map(({ siteId, siteName }) => [siteId, siteName || siteId]));
  for (const id of listedIds) names.delete(id);
  return [...names].map(([externalId, name]) => ({ externalId, name, isHealthy: true }));
}

/** A console still lists a hotel that is offline, so only a recently active agent counts as an arrival. */
async function arrivalsOf(trx: Transaction, agents: AgentRow[], now: Date) {
  const activeSince = new Date(now.getTime() - ACTIVE_WITHIN_MS);
  const active = agents.filter((agent) => agent.last_active_at && agent.last_active_at >= activeSince);
  const withActiveAgent = new Set(active.map(({ site }) => site));
  const withAgent = new Set(agents.map(({ site }) => site));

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

export async function sync(context: SyncContext<Settings>): Promise<Commit> {
  const { generation, now } = context;
  const step = { ...context, client: createClient(context.http, context.settings) };

  const { sites, listedIds } = await stageSites(step);
  const agents = await stageAgents(step);
  await stageApplications(step, agents);
  const threats = await stageThreats(step, listedIds, agents);
  const liveAgents = agents.listed.filter((agent) => agent.isLive);
  const others = sitesNamedOnlyBy([...liveAgents, ...threats.changed], listedIds);

  return async (trx) => {
    await saveSites(trx, 'sentinelOne', [...sites, ...others]);
    await unlistSitesBut(trx, 'sentinelOne', [...listedIds, ...liveAgents.map(({ siteId }) => siteId)]);
    await moveThreats(trx, generation, agents.movedIds);
    await mergeThreats(trx, step, threats);
    await noteMissingAgents(trx, agents, now);
    await noteAgentLosses(trx, step);
    return { ...(await arrivalsOf(trx, agents.live, now)), memory: threats.memory };
  };
}

export async function discardStaged(db: Database, { upTo, live }: ObsoleteGenerations): Promise<void> {
  for (const table of STAGED_TABLES) {
    await db.deleteFrom(table).where('generation', '<=', upTo).where('generation', '!=', live).execute();
  }
  await db.deleteFrom('sentinelone_staged_threats').where('generation', '<=', upTo).execute();
}
