import { insertMany, isAnyOf, storable } from '#server/platform/database/sql.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { agentRecord, type VendorAgent } from '../convert.ts';
import { AGENT_HISTORY, type AgentHistory, type AgentRow } from '../tables.ts';
import { dedupeById, isInFuture, readList, requireReadable, type Step } from './read-list.ts';

export interface StagedAgents {
  live: AgentRow[];
  /** Every agent that was read, live or not. */
  listed: VendorAgent[];
  /** The ids of the live agents that were at another site before. */
  movedIds: string[];
  /** Those that were live until this sync. */
  gone: AgentHistory[];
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

export async function stageAgents(step: Step): Promise<StagedAgents> {
  const { db, client, generation, liveGeneration, now, warn } = step;
  const { rows, malformed, isShort } = requireReadable(
    await readList('agents', client.agents(), agentRecord, step),
  );
  const listed = dedupeById(rows);
  const ahead = listed.filter((agent) => agent.isLive && isInFuture(agent.lastActiveAt, now)).length;
  if (ahead > 0) warn(describeProblem('sentinelone_future_agents', { count: ahead }));

  const earlierAgents = db.selectFrom('sentinelone_agents').where('generation', '=', liveGeneration);
  const earlier = await earlierAgents.select(AGENT_HISTORY).execute();
  const missing = await db.selectFrom('sentinelone_missing_agents').select(AGENT_HISTORY).execute();
  const earlierById = new Map([...earlier, ...missing].map((row) => [row.id, row]));

  // Match by UUID too, since the id may be the malformed field.
  const malformedKeys = malformed
    .flatMap(({ id, uuid }) => [id, uuid].flatMap((key) => key || []))
    .map(storable);
  const doubtful = await earlierAgents
    .selectAll()
    .$if(!isShort, (all) =>
      all.where((where) => where.or([isAnyOf('id', malformedKeys), isAnyOf('uuid', malformedKeys)])),
    )
    .execute();
  const listedIds = new Set(listed.map(({ id }) => id));
  const kept = doubtful.filter(({ id }) => !listedIds.has(id));
  const live = [
    ...listed.filter((agent) => agent.isLive).map((agent) => rowOf(agent, earlierById.get(agent.id), step)),
    ...kept.map((row) => ({ ...row, generation })),
  ];
  await insertMany(db, 'sentinelone_agents', live);

  const moved = live.filter(({ id, site }) => (earlierById.get(id)?.site ?? site) !== site);
  const liveIds = new Set(live.map(({ id }) => id));
  return {
    live,
    listed,
    movedIds: moved.map(({ id }) => id),
    gone: earlier.filter(({ id }) => !liveIds.has(id)),
    returnedIds: missing.map(({ id }) => id).filter((id) => liveIds.has(id)),
  };
}
