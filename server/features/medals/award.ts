import { sql } from 'kysely';
import { COUNTED, leftOutOf } from '#server/engine/records/census.ts';
import { hasLeagues, readMembers } from '#server/features/leagues/members.ts';
import { bumpDataVersion } from '#server/platform/database/cache.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { inTransaction, insertMany } from '#server/platform/database/sql.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { monthOf, periodOf, within } from '#server/platform/time/periods.ts';
import { FULL_COVERAGE } from '#server/scoring/coverage.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { podiumsOf, type Contender } from './podium.ts';

/** Marks every week that ended before `today` as judged, and returns the newly marked ones. */
async function claimDueWeeks(trx: Transaction, today: Day): Promise<Day[]> {
  const { rows } = await sql<{ sunday: Day }>`
    insert into judged_weeks (sunday)
    select sunday::date from generate_series(
      (select date_trunc('week', min(day)::timestamp) + interval '6 days' from daily_records),
      ${addDays(today, -1)}::text::timestamp,
      interval '7 days'
    ) as sunday
    on conflict do nothing
    returning sunday`.execute(trx);
  return rows.map(({ sunday }) => sunday);
}

/** The hotels that still counted on the Sunday, over the days on which they did. */
async function contendersOf(trx: Transaction, sunday: Day): Promise<Contender[]> {
  const week = { first: addDays(sunday, -6), last: sunday };
  const leftOut = await leftOutOf(trx, week);
  const hotels = await trx
    .selectFrom('daily_records')
    .select([
      'property_id as hotelId',
      sql<number>`avg(overall)`.as('overall'),
      sql<number>`avg(least(cap, measured))`.as('withoutBonus'),
      sql<number>`count(*) filter (where coverage >= ${FULL_COVERAGE} and not provisional)`.as(
        'fullyCoveredDays',
      ),
      sql<boolean>`min(cap) < ${NO_CAP}`.as('wasCapped'),
    ])
    .where(COUNTED)
    .where(within(week))
    .groupBy('property_id')
    .execute();
  return hotels.filter(({ hotelId }) => !leftOut.has(hotelId));
}

/** Awards the medals of every finished week that no server has judged yet. */
export const awardDueMedals = (db: Database, today: Day): Promise<void> =>
  inTransaction(db, async (trx) => {
    for (const sunday of await claimDueWeeks(trx, today)) {
      const members = await readMembers(trx, periodOf(monthOf(sunday)), await hasLeagues(trx));
      const places = podiumsOf(await contendersOf(trx, sunday), members);
      const medals = places.map(({ hotelId, ...won }) => ({ property_id: hotelId, day: sunday, ...won }));
      await insertMany(trx, 'medals', medals);
      await bumpDataVersion(trx);
    }
  });
