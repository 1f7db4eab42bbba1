// Who counted on a day. Every hotel has either a record or an unscored day, and a finished day's are never rewritten.
import { sql, type Expression } from 'kysely';
import type { Census } from '#contract/calls/dashboard.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

/** A condition on `daily_records`: the hotel was visible and open on that day. */
export const COUNTED = sql<boolean>`rank > 0`;

/** How many hotels counted on a day without having a score. */
export const unscoredOn = (day: Expression<Day> | Day) =>
  sql<number>`(select count(*) from unscored_days where counted and unscored_days.day = ${day})`;

export async function countUnscored(db: Database, day: Day): Promise<number> {
  const { hotels } = await db.selectNoFrom(unscoredOn(day).as('hotels')).executeTakeFirstOrThrow();
  return hotels;
}

/** The last day of the period that has been written, whether or not any hotel was scored on it. */
const lastWrittenDay = (period: Period) => sql<Day>`greatest(
  (select max(day) from daily_records where ${within(period)}),
  (select max(day) from unscored_days where ${within(period)})
)`;

/** Each hotel as it stood on the period's last day, which for a running period is today. */
const rollAtEndOf = (period: Period) =>
  sql<{ property_id: number; counted: boolean; is_scored: boolean }>`(
    select property_id, ${COUNTED} as counted, true as is_scored
    from daily_records where day = ${lastWrittenDay(period)}
    union all
    select property_id, counted, false from unscored_days where day = ${lastWrittenDay(period)}
  )`.as('roll');

/** The hotels that were hidden, closed or sold at the end of a period. */
export async function leftOutOf(db: Database, period: Period): Promise<Set<number>> {
  const rows = await db
    .selectFrom(rollAtEndOf(period))
    .select('property_id')
    .where('counted', '=', false)
    .execute();
  return new Set(rows.map(({ property_id }) => property_id));
}

export interface CountedHotel {
  id: number;
  name: string;
  isScored: boolean;
}

/** The hotels that counted at the end of a period, by name. */
export const countedAtEndOf = (db: Database, period: Period): Promise<CountedHotel[]> =>
  db
    .selectFrom(rollAtEndOf(period))
    .innerJoin('properties', 'id', 'property_id')
    .select(['id', 'name', 'is_scored as isScored'])
    .where('counted', '=', true)
    .orderBy(sortKey('name'))
    .execute();

export const censusOf = (hotels: CountedHotel[]): Census => ({
  scored: hotels.filter(({ isScored }) => isScored).length,
  total: hotels.length,
});
