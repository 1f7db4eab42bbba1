import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { readDayFacts, type DayFacts } from './day-facts.ts';
import { finishedMonths } from './finished-months.ts';
import { isIn } from './range.ts';

/** The facts of each day of a range. */
export async function daysOf(
  { cache, calendar }: Needs<'cache' | 'calendar'>,
  range: Period,
): Promise<DayFacts[]> {
  const months = await finishedMonths(cache, range);
  const lastKept = months.at(-1)?.month.last;
  const rest = { first: lastKept ? addDays(lastKept, 1) : range.first, last: range.last };

  const read = (period: Period) => (db: Database) => readDayFacts(db, period, calendar);
  const parts = await Promise.all([
    ...months.map(({ month, key }) => cache.keep(`trend of ${key}`, read(month))),
    rest.first <= rest.last ? cache.get(`trend of ${rest.first} to ${rest.last}`, read(rest)) : [],
  ]);
  return parts.flat().filter(({ day }) => isIn(day, range));
}
