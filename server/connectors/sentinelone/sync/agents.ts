import { sql } from 'kysely';
import { insertMany, isAnyOf, storable } from '#server/platform/database/sql.ts';
import { letOthersIn } from '#server/platform/database/turns.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { agentRecord, type MalformedRecord, type VendorAgent } from '../convert.ts';
import { AGENT_HISTORY, type AgentHistory, type AgentRow } from '../tables.ts';
import { dedupeById, isInFuture, readPages, requireReadable, type Step } from './read-list.ts';

const ACTIVE_WITHIN_MS = 48 * HOUR_MS;

/** The little that a sync holds of an agent once it is staged, since a large group has tens of thousands. */
export interface Agent {
  id: string;
  site: string;
  name: string;
  isScanned: boolean;
  isActive: boolean;
}

interface ListedAgent extends Agent {
  isLive: boolean;
  isAhead: boolean;
  hasMoved: boolean;
  wasMissing: boolean;
}

export interface StagedAgents {
  live: Agent[];
  /** The ids of the agents that were read, live or not, and of those that were kept. */
  knownIds: Set<string>;
  /** The names of the sites at which live agents were read, by id. */
  sites: Map<string, string>;
  /** The ids of the live agents that were at another site before. */
  movedIds: string[];
  /** The ids of those that were live until this sync. */
  goneIds: string[];
  /** The ids of those that were missing, and are live again. */
  returnedIds: string[];
}

/** A time in the future would keep an agent active until then, so the last plausible one stands. */
function lastActiveOf({ lastActiveAt }: VendorAgent, earlier: AgentHistory | undefined, now: Date) {
  if (!isInFuture(lastActiveAt, now)) return lastActiveAt;
  return earlier?.last_active_at && !isInFuture(earlier.last_active_at, now) ? earlier.last_active_at : now;
}

const rowOf = (
  agent: VendorAgent,
  earlier: AgentHistory | undefined,
  { generation, now }: Step,
): AgentRow => ({
  generation,
  id: agent.id,
  site: agent.siteId,
  uuid: agent.uuid,
  name: agent.name,
  type: agent.type,
  system: agent.system,
  version: agent.version,
  unencrypted_since: agent.isEncrypted ? null : (earlier?.unencrypted_since ?? now),
  outdated_since: agent.isUpToDate ? null : (earlier?.outdated_since ?? now),
  has_pending_actions: agent.hasPendingActions,
  is_scanned: agent.isScanned,
  last_active_at: lastActiveOf(agent, earlier, now),
  updated_at: agent.updatedAt,
  last_scan_at: agent.lastScanAt,
});

const agentOf = ({ id, site, name, is_scanned, last_active_at }: AgentRow, now: Date): Agent => ({
  id,
  site,
  name,
  isScanned: is_scanned,
  isActive: last_active_at !== null && now.getTime() - last_active_at.getTime() <= ACTIVE_WITHIN_MS,
});

const earlierAgents = ({ db, liveGeneration }: Step) =>
  db.selectFrom('sentinelone_agents').where('generation', '=', liveGeneration);

/** `readIds` are those of earlier pages. An agent that comes again replaces what they said. */
async function stagePage(step: Step, page: VendorAgent[], readIds: Set<string>): Promise<ListedAgent[]> {
  const { db, generation, now } = step;
  const ids = page.map(({ id }) => id);
  const repeated = ids.filter((id) => readIds.has(id));
  if (repeated.length > 0)
    await db
      .deleteFrom('sentinelone_agents')
      .where('generation', '=', generation)
      .where(isAnyOf('id', repeated))
      .execute();

  const earlier = await earlierAgents(step).select(AGENT_HISTORY).where(isAnyOf('id', ids)).execute();
  const missing = await db
    .selectFrom('sentinelone_missing_agents')
    .select(AGENT_HISTORY)
    .where(isAnyOf('id', ids))
    .execute();
  const history = new Map([...earlier, ...missing].map((row) => [row.id, row]));
  const missingIds = new Set(missing.map(({ id }) => id));
  const read = page.map((agent) => ({ agent, row: rowOf(agent, history.get(agent.id), step) }));
  await letOthersIn();
  await insertMany(
    db,
    'sentinelone_agents',
    read.flatMap(({ agent, row }) => (agent.isLive ? row : [])),
  );

  return read.map(({ agent: { id, isLive, lastActiveAt }, row }) =>
    Object.assign(agentOf(row, now), {
      isLive,
      isAhead: isInFuture(lastActiveAt, now),
      hasMoved: (history.get(id)?.site ?? row.site) !== row.site,
      wasMissing: missingIds.has(id),
    }),
  );
}

/** Stages again, as they were, the agents that may exist although the list lacks them. */
async function keepDoubtful(
  step: Step,
  unlistedIds: string[],
  malformed: MalformedRecord[],
  isShort: boolean,
) {
  const { db, generation, now } = step;
  // Match by UUID too, since the id may be the malformed field.
  const malformedKeys = malformed
    .flatMap(({ id, uuid }) => [id, uuid].flatMap((key) => key || []))
    .map(storable);
  if (!isShort && malformedKeys.length === 0) return [];
  const kept = await earlierAgents(step)
    .selectAll()
    .where(isAnyOf('id', unlistedIds))
    .$if(!isShort, (all) =>
      all.where((where) => where.or([isAnyOf('id', malformedKeys), isAnyOf('uuid', malformedKeys)])),
    )
    .execute();
  await insertMany(
    db,
    'sentinelone_agents',
    kept.map((row) => ({ ...row, generation })),
  );
  return kept.map((row) => agentOf(row, now));
}

const idsOf = (agents: Agent[]) => agents.map(({ id }) => id);

export async function stageAgents(step: Step): Promise<StagedAgents> {
  const knownIds = new Set<string>();
  const sites = new Map<string, string>();
  const { rows, malformed, isShort } = requireReadable(
    await readPages('agents', step.client.agents(), agentRecord, step, async (page) => {
      const staged = await stagePage(step, dedupeById(page), knownIds);
      for (const { id, isLive, siteId, siteName } of page) {
        knownIds.add(id);
        if (isLive) sites.set(siteId, siteName);
      }
      return staged;
    }),
  );
  const listed = dedupeById(rows).filter(({ isLive }) => isLive);
  const ahead = listed.filter(({ isAhead }) => isAhead).length;
  if (ahead > 0) step.warn(describeProblem('sentinelone_future_agents', { count: ahead }));

  const { earlierIds } = await earlierAgents(step)
    .select(sql<string[]>`coalesce(json_agg(id), '[]')`.as('earlierIds'))
    .executeTakeFirstOrThrow();
  const kept = await keepDoubtful(
    step,
    earlierIds.filter((id) => !knownIds.has(id)),
    malformed,
    isShort,
  );
  for (const { id } of kept) knownIds.add(id);

  const live = [...listed, ...kept];
  const liveIds = new Set(idsOf(live));
  return {
    live,
    knownIds,
    sites,
    movedIds: idsOf(listed.filter(({ hasMoved }) => hasMoved)),
    goneIds: earlierIds.filter((id) => !liveIds.has(id)),
    returnedIds: idsOf(listed.filter(({ wasMissing }) => wasMissing)),
  };
}
