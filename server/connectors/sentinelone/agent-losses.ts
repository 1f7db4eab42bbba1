// When most of a hotel's agents vanish, the few that are left must not complete its quests.
import { sql } from 'kysely';
import { isShownTo } from '#server/api/access/hotel-rights.ts';
import type { WarningCheck } from '#server/engine/warnings.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { countAgentsBySite, linkedSites } from './agent-counts.ts';

/** After this long the smaller number is taken to be the hotel's real size. */
const DOUBTED_DAYS = 30;

const isSevere = (loss: Record<'agents_before' | 'agents_left', number>) =>
  loss.agents_left * 2 < loss.agents_before;

export const severeLosses = (db: Database) =>
  db.selectFrom('sentinelone_agent_losses').where(sql<boolean>`agents_left * 2 < agents_before`);

/**
 * Small losses are noted too, since they may add up over several syncs. Both generations are counted through today's
 * links, so that a change of links is no loss.
 */
export async function noteAgentLosses(
  trx: Transaction,
  { generation, liveGeneration, now }: { generation: number; liveGeneration: number; now: Date },
): Promise<void> {
  const hotels = await linkedSites(trx).execute();
  const countBefore = await countAgentsBySite(trx, liveGeneration);
  const countNow = await countAgentsBySite(trx, generation);
  const earlier = await trx.deleteFrom('sentinelone_agent_losses').returningAll().execute();
  const doubtedSince = new Date(now.getTime() - DOUBTED_DAYS * DAY_MS);
  const lasting = new Map(
    earlier.filter((loss) => loss.noticed_at > doubtedSince).map((loss) => [loss.property_id, loss]),
  );

  const losses = hotels.flatMap(({ id, sites }) => {
    const [before, left] = [countBefore(sites), countNow(sites)];
    const known = lasting.get(id);
    const lostEarlier = known ? known.agents_before - known.agents_left : 0;
    const loss = { property_id: id, agents_before: before + lostEarlier, agents_left: left };
    if (left >= loss.agents_before) return [];
    // The days are counted anew when a loss turns severe.
    const isNew = !known || (isSevere(loss) && !isSevere(known));
    return [{ ...loss, noticed_at: isNew ? now : known.noticed_at }];
  });
  await insertMany(trx, 'sentinelone_agent_losses', losses);
}

export const warnOfAgentLosses: WarningCheck = async ({ db }, caller) => {
  const losses = await severeLosses(db)
    .innerJoin('properties', 'id', 'property_id')
    .select(['id as pid', 'name', 'agents_before as before', 'agents_left as left', 'noticed_at'])
    .where(isShownTo(caller))
    .orderBy(sortKey('name'))
    .execute();
  return losses.map(({ pid, name, before, left, noticed_at }) => ({
    problem: describeProblem('sentinelone_agents_vanished', { before, left, days: DOUBTED_DAYS }),
    hotel: { pid, name },
    since: noticed_at.toISOString(),
  }));
};
