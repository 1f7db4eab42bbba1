import { insertMany, isAnyOf, storable } from '#server/platform/database/sql.ts';
import { agentRecord, type VendorAgent } from '../convert.ts';
import type { AgentRow } from '../tables.ts';
import { dedupeById, readList, requireReadable, type Step } from './read-list.ts';

export interface StagedAgents {
  live: AgentRow[];
  /** Every agent that was read, live or not. */
  listed: VendorAgent[];
  /** The ids of the live agents that were at another site before. */
  movedIds: string[];
}

const rowOf = (
  agent: VendorAgent,
  earlier: Pick<AgentRow, 'unencrypted_since' | 'outdated_since'> | undefined,
  { generation, now }: Step,
): AgentRow => ({
  generation,
  id: agent.id,
  site: agent.siteId,
  uuid: agent.uuid,
  name: agent.name,
  type: agent.type,
  system: agent.system,
  unencrypted_since: agent.isEncrypted ? null : (earlier?.unencrypted_since ?? now),
  outdated_since: agent.isUpToDate ? null : (earlier?.outdated_since ?? now),
  has_pending_actions: agent.hasPendingActions,
  last_active_at: agent.lastActiveAt,
  updated_at: agent.updatedAt,
  last_scan_at: agent.lastScanAt,
});

export async function stageAgents(step: Step): Promise<StagedAgents> {
  const { db, client, generation, liveGeneration } = step;
  const { rows, malformed } = requireReadable(await readList('agents', client.agents(), agentRecord, step));
  const listed = dedupeById(rows);
  const earlierAgents = db.selectFrom('sentinelone_agents').where('generation', '=', liveGeneration);
  const earlier = await earlierAgents.select(['id', 'site', 'unencrypted_since', 'outdated_since']).execute();
  const earlierById = new Map(earlier.map((row) => [row.id, row]));

  // Match by UUID too, since the id may be the malformed field.
  const malformedKeys = malformed
    .flatMap(({ id, uuid }) => [id, uuid].flatMap((key) => key || []))
    .map(storable);
  const doubtful = await earlierAgents
    .selectAll()
    .where((where) => where.or([isAnyOf('id', malformedKeys), isAnyOf('uuid', malformedKeys)]))
    .execute();
  const listedIds = new Set(listed.map(({ id }) => id));
  const kept = doubtful.filter(({ id }) => !listedIds.has(id));
  const live = [
    ...listed.filter((agent) => agent.isLive).map((agent) => rowOf(agent, earlierById.get(agent.id), step)),
    ...kept.map((row) => ({ ...row, generation })),
  ];
  await insertMany(db, 'sentinelone_agents', live);

  const moved = live.filter(({ id, site }) => (earlierById.get(id)?.site ?? site) !== site);
  return { live, listed, movedIds: moved.map(({ id }) => id) };
}
