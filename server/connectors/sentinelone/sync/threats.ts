import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { windowOf } from '#server/scoring/measures.ts';
import { threatRecord, type VendorThreat } from '../convert.ts';
import { classOf } from '../levels.ts';
import type { ThreatRow } from '../tables.ts';
import type { StagedAgents } from './agents.ts';
import { dedupeById, isInFuture, readList, requireReadable, type List, type Step } from './read-list.ts';

/** Reads overlap, since a change can appear in the console's list some time after its timestamp. */
const OVERLAP_MS = HOUR_MS;

export interface StagedThreats {
  /** The names of the sites that they are at, by id. */
  sites: Map<string, string>;
  /** After a read of the whole list, the threats that stay. */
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
  future_date: null,
});

const idsOf = ({ rows, malformed }: List<VendorThreat>) =>
  [...rows, ...malformed].flatMap(({ id }) => id ?? []);

const openThreats = (db: Database) =>
  db
    .selectFrom('sentinelone_threats')
    .where('is_resolved', '=', false)
    .where('is_false_positive', '=', false);

/** Ransomware that the console stops listing, with its agent or by a fault, was not dealt with. It stays for the window. */
async function recentRansomwareIds({ db, now, calendar }: Step): Promise<string[]> {
  const recent = await openThreats(db)
    .select(['id', 'classification'])
    .where('is_mitigated', '=', false)
    .where('detected_at', '>=', calendar.startOf(windowOf({ asOf: now, calendar }).first))
    .execute();
  return recent.filter(({ classification }) => classOf(classification) === 'ransomware').map(({ id }) => id);
}

/** The changes, and once a day every open threat too. Undefined when only the whole list can tell what happened. */
async function readChanges(step: Step, since: Date): Promise<List<VendorThreat> | undefined> {
  const { db, client, memory, calendar, now } = step;
  const changes = await readList('threats', client.threats(since), threatRecord, step);
  if (memory.openThreatsReadOn === calendar.dayOf(now)) return changes;

  const open = await readList('threats', client.openThreats(), threatRecord, step);
  const list = {
    rows: [...changes.rows, ...open.rows],
    malformed: [...changes.malformed, ...open.malformed],
    isShort: changes.isShort || open.isShort,
  };
  // A threat that is open here and in neither list was closed or deleted unseen.
  const unaccounted = await openThreats(db)
    .select('id')
    .where((where) => where.not(isAnyOf('id', idsOf(list))))
    .limit(1)
    .executeTakeFirst();
  return unaccounted ? undefined : list;
}

/**
 * Reads the threats that changed since the last sync. It reads all of them if the token's sites have changed or an
 * agent has returned, since threats that come back with those have not changed.
 */
export async function stageThreats(
  step: Step,
  siteIds: string[],
  agents: StagedAgents,
): Promise<StagedThreats> {
  const { db, client, generation, memory, now, calendar, warn } = step;
  const sitesSeen = createHash('sha256').update(siteIds.toSorted().join()).digest('base64');
  const readUpTo =
    memory.sitesSeen === sitesSeen && agents.returnedIds.length === 0 ? Number(memory.threatsReadUpTo) : 0;

  const changes = readUpTo ? await readChanges(step, new Date(readUpTo - OVERLAP_MS)) : undefined;
  const list = changes ?? requireReadable(await readList('threats', client.threats(), threatRecord, step));
  const changed = dedupeById(list.rows);
  const rows = changed.map((threat) => ({ ...rowOf(threat), generation }));
  await insertMany(db, 'sentinelone_staged_threats', rows);

  const ahead = changed.filter(({ detectedAt }) => isInFuture(detectedAt, now)).length;
  if (ahead > 0) warn(describeProblem('sentinelone_future_threats', { count: ahead }));

  // The cursor is the console's time, clamped to ours. It does not advance while any threat is malformed or missed.
  const newest = changed.reduce((latest, { updatedAt }) => Math.max(latest, updatedAt.getTime()), readUpTo);
  const threatsReadUpTo =
    list.malformed.length > 0 || list.isShort ? readUpTo : Math.min(newest, now.getTime());
  return {
    sites: new Map(changed.map(({ siteId, siteName }) => [siteId, siteName])),
    listedIds: changes || list.isShort ? undefined : [...idsOf(list), ...(await recentRansomwareIds(step))],
    memory: {
      sitesSeen,
      threatsReadUpTo: String(threatsReadUpTo),
      openThreatsReadOn: list.isShort ? '' : calendar.dayOf(now),
    },
  };
}

/** Removes the threats that are no longer listed, and readies the staged ones to take their places. */
export async function acceptThreats(
  trx: Transaction,
  { generation, now }: Step,
  { listedIds }: StagedThreats,
) {
  if (listedIds) {
    await trx
      .deleteFrom('sentinelone_threats')
      .where((where) => where.not(isAnyOf('id', listedIds)))
      .execute();
  }
  // A threat dated in the future counts from when it was first seen, however often it is read again.
  await sql`
    update sentinelone_staged_threats staged set detected_at = known.detected_at, future_date = known.future_date
    from sentinelone_threats known
    where generation = ${generation} and known.id = staged.id and known.future_date = staged.detected_at`.execute(
    trx,
  );
  const seenNow = sql`set future_date = detected_at, detected_at = ${now} where detected_at > ${now}`;
  await sql`update sentinelone_staged_threats ${seenNow} and generation = ${generation}`.execute(trx);
  await sql`update sentinelone_threats ${seenNow}`.execute(trx);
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
