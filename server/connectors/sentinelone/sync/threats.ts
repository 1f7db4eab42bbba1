import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { threatRecord, type VendorThreat } from '../convert.ts';
import type { ThreatRow } from '../tables.ts';
import { dedupeById, readList, requireReadable, type Step } from './read-list.ts';

/** Reads overlap, since a change can appear in the console's list some time after its timestamp. */
const OVERLAP_MS = HOUR_MS;

export interface StagedThreats {
  changed: VendorThreat[];
  /** After a read of the whole list, the threats that are still on it. */
  listedIds: string[] | undefined;
  memory: Record<string, string>;
}

const rowOf = (threat: VendorThreat): ThreatRow => ({
  id: threat.id,
  site: threat.siteId,
  agent_id: threat.agentId,
  computer: threat.computer,
  name: threat.name,
  classification: threat.classification,
  action: threat.action,
  detected_at: threat.detectedAt,
  is_resolved: threat.isResolved,
  is_mitigated: threat.isMitigated,
  is_false_positive: threat.isFalsePositive,
});

/** Reads the threats that changed since the last sync, or all of them if the token's sites have changed. */
export async function stageThreats(step: Step, siteIds: string[]): Promise<StagedThreats> {
  const { db, client, generation, memory, now } = step;
  const sitesSeen = createHash('sha256').update(siteIds.toSorted().join()).digest('base64');
  const readUpTo = memory.sitesSeen === sitesSeen ? Number(memory.threatsReadUpTo) : 0;
  const since = readUpTo ? new Date(readUpTo - OVERLAP_MS) : undefined;

  const list = await readList('threats', client.threats(since), threatRecord, step);
  if (!since) requireReadable(list);
  const changed = dedupeById(list.rows);
  const rows = changed.map((threat) => ({ ...rowOf(threat), generation }));
  await insertMany(db, 'sentinelone_staged_threats', rows);

  // The cursor is the console's time, clamped to ours. It does not advance while any threat is malformed.
  const newest = changed.reduce((latest, { updatedAt }) => Math.max(latest, updatedAt.getTime()), readUpTo);
  const threatsReadUpTo = list.malformed.length > 0 ? readUpTo : Math.min(newest, now.getTime());
  return {
    changed,
    listedIds: since ? undefined : [...changed, ...list.malformed].flatMap(({ id }) => id ?? []),
    memory: { sitesSeen, threatsReadUpTo: String(threatsReadUpTo) },
  };
}

export async function mergeThreats(trx: Transaction, generation: number, { listedIds }: StagedThreats) {
  if (listedIds) {
    await trx
      .deleteFrom('sentinelone_threats')
      .where((where) => where.not(isAnyOf('id', listedIds)))
      .execute();
  }
  const staged = sql`from sentinelone_staged_threats where generation = ${generation}`;
  await sql`delete from sentinelone_threats where id in (select id ${staged})`.execute(trx);
  await sql`
    insert into sentinelone_threats
    select id, site, agent_id, computer, name, classification, action, detected_at,
      is_resolved, is_mitigated, is_false_positive
    ${staged}`.execute(trx);
}

/** Moves threats to their computer's new site, since an incremental read does not report that. */
export async function moveThreats(trx: Transaction, generation: number, movedAgentIds: string[]) {
  await trx
    .updateTable('sentinelone_threats as threats')
    .from('sentinelone_agents as agents')
    .set((row) => ({ site: row.ref('agents.site') }))
    .whereRef('agents.id', '=', 'threats.agent_id')
    .where('agents.generation', '=', generation)
    .where(isAnyOf('agents.id', movedAgentIds))
    .execute();
}
