// What a trend needs of each day, for the whole group. It is cached, so look up only the caller's hotels in it.
import { sql, type Expression } from 'kysely';
import { COUNTED } from '#server/engine/records/census.ts';
import { canOnlyFade } from '#server/features/findings/criteria.ts';
import { closedWithin, dayOf, isOnTime, openedWithin } from '#server/features/findings/milestones.ts';
import type { Database } from '#server/platform/database/database.ts';
import { daysFrom, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';
import { NO_CAP } from '#server/scoring/curves.ts';

/** Lists of hotel ids, some with a list of values in the same order. A year has too many for an object each. */
export interface DayFacts {
  day: Day;
  /** The hotels that counted and had a score, by id. */
  scored: number[];
  scores: number[];
  capped: number[];
  caps: number[];
  /** Those that counted without one. */
  unscored: number[];
  /** A hotel is here once for each fault that opened, each event, and each fix. */
  opened: number[];
  events: number[];
  fixed: number[];
  daysToFix: number[];
  wereOnTime: (boolean | null)[];
}

export const blankDay = (day: Day): DayFacts => ({
  day,
  scored: [],
  scores: [],
  capped: [],
  caps: [],
  unscored: [],
  opened: [],
  events: [],
  fixed: [],
  daysToFix: [],
  wereOnTime: [],
});

const HOTEL = sql<number>`property_id`;

/** As JSON, which the drivers read several times faster than an array. */
const listOf = <Value>(value: Expression<Value>, where: Expression<boolean> = sql`true`) =>
  sql<Value[]>`coalesce(to_json(array_agg(${value}) filter (where ${where})), '[]')`;

/** In the dashboard's order, so that the means agree to the last digit. */
function readScores(db: Database, period: Period) {
  const records = db
    .selectFrom('daily_records')
    .select(['day', 'property_id', 'overall', 'cap'])
    .where(COUNTED)
    .where(within(period))
    .orderBy('day')
    .orderBy('property_id');
  const isCapped = sql<boolean>`cap < ${NO_CAP}`;
  return db
    .selectFrom(records.as('records'))
    .select([
      'day',
      listOf(HOTEL).as('scored'),
      listOf(sql<number>`overall`).as('scores'),
      listOf(HOTEL, isCapped).as('capped'),
      listOf(sql<number>`cap`, isCapped).as('caps'),
    ])
    .groupBy('day')
    .execute();
}

const readUnscored = (db: Database, period: Period) =>
  db
    .selectFrom('unscored_days')
    .select(['day', listOf(HOTEL).as('unscored')])
    .where('counted', '=', true)
    .where(within(period))
    .groupBy('day')
    .execute();

/** `offset 0` keeps the planner from testing each spell's kind once for each list. */
function readOpened(db: Database, period: Period, calendar: Calendar) {
  const spells = db
    .selectFrom('findings')
    .select([dayOf('opened_at', calendar).as('day'), 'property_id', canOnlyFade.as('is_event')])
    .where(openedWithin(period, calendar))
    .offset(sql.lit(0));
  return db
    .selectFrom(spells.as('spells'))
    .select(['day', listOf(HOTEL, sql`not is_event`).as('opened'), listOf(HOTEL, sql`is_event`).as('events')])
    .groupBy('day')
    .execute();
}

const readFixed = (db: Database, period: Period, calendar: Calendar) =>
  db
    .selectFrom('findings')
    .select([
      dayOf('closed_at', calendar).as('day'),
      listOf(HOTEL).as('fixed'),
      listOf(sql<number>`date_part('day', closed_at - opened_at)`).as('daysToFix'),
      listOf(isOnTime(calendar)).as('wereOnTime'),
    ])
    .where(closedWithin(period, calendar))
    .where('closed_as', '=', 'fixed')
    // This changes no answer. It lets an index that has every column answer alone.
    .where(sql<boolean>`period_of(opened_at) = any(periods_until(${calendar.endOf(period.last)}))`)
    .groupBy('day')
    .execute();

/** One for each day of the period. */
export async function readDayFacts(db: Database, period: Period, calendar: Calendar): Promise<DayFacts[]> {
  const parts = await Promise.all([
    readScores(db, period),
    readUnscored(db, period),
    readOpened(db, period, calendar),
    readFixed(db, period, calendar),
  ]);
  const days = new Map(daysFrom(period.first, period.last).map((day) => [day, blankDay(day)]));
  for (const row of parts.flat()) Object.assign(days.get(row.day) ?? {}, row);
  return [...days.values()];
}
