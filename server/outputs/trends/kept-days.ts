// Every sync rewrites today and empties the cache, but changes no finished day. Those are kept apart, a month at a time.
import { sql } from 'kysely';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { readDayFacts, type DayFacts } from './day-facts.ts';
import { isIn, overlapOf, stepsOver } from './range.ts';

/**
 * The months up to the last finished day, each with a key that changes if its facts can have. Only the repair of a
 * wrong clock writes a finished day again, and it always does so up to the newest, so a month's last day tells.
 */
async function finishedMonths(db: Database, range: Period) {
  const lastScored = db.selectFrom('daily_records').select(sql<Day | null>`max(day)`.as('day'));
  const { day: running } = await lastScored.executeTakeFirstOrThrow();
  if (!running || running <= range.first) return [];

  const finished = { first: '0001-01-01', last: addDays(running, -1) };
  const months = stepsOver(overlapOf(range, finished), 'month').map((month) => overlapOf(month, finished));
  const lastDays = months.map(({ last }) => last);
  const written = await db
    .selectFrom('daily_records')
    .select(['day', sql<Date>`max(written_at)`.as('at')])
    .where(sql<boolean>`day = any(${lastDays}::date[])`)
    .groupBy('day')
    .execute();
  const writtenAt = new Map(written.map(({ day, at }) => [day, at.getTime()]));
  return months.map((month) => ({
    month,
    key: `trend to ${month.last} written at ${writtenAt.get(month.last)}`,
  }));
}

/** The facts of each day of a range. */
export async function daysOf(
  { cache, calendar }: Needs<'cache' | 'calendar'>,
  range: Period,
): Promise<DayFacts[]> {
  const name = `${range.first} to ${range.last}`;
  const months = await cache.get(`finished months of ${name}`, (db) => finishedMonths(db, range));
  const lastKept = months.at(-1)?.month.last;
  const rest = { first: lastKept ? addDays(lastKept, 1) : range.first, last: range.last };

  const read = (period: Period) => (db: Database) => readDayFacts(db, period, calendar);
  const parts = await Promise.all([
    ...months.map(({ month, key }) => cache.keep(key, read(month))),
    rest.first <= rest.last ? cache.get(`trend of ${rest.first} to ${rest.last}`, read(rest)) : [],
  ]);
  return parts.flat().filter(({ day }) => isIn(day, range));
}
