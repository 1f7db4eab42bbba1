// Every sync rewrites today and empties the cache, but changes no finished day. What rests on those is kept a month at a time.
import { sql } from 'kysely';
import { lastRecordedDay } from '#server/engine/records/daily-records.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { overlapOf, stepsOver } from './range.ts';

/**
 * Only the repair of a wrong clock writes a finished day again, and it does so up to the newest, so a month's last
 * record tells. Its `xmin` is the transaction that wrote it: a day that is filled in twice has the same `written_at`.
 */
async function readFinishedMonths(db: Database, range: Period) {
  const running = await lastRecordedDay(db);
  if (!running || running <= range.first) return [];

  const finished = { first: '0001-01-01', last: addDays(running, -1) };
  const months = stepsOver(overlapOf(range, finished), 'month').map((month) => overlapOf(month, finished));
  const { rows } = await sql<{ writer: string | null }>`
    select (select xmin::text from daily_records where day <= last order by day desc limit 1) as writer
    from unnest(${months.map(({ last }) => last)}::text[]::date[]) last order by last`.execute(db);
  return months.map((month, index) => ({ month, key: `month to ${month.last} by ${rows[index]?.writer}` }));
}

/** The whole months that a range touches, up to the last finished day, each with a key for `cache.keep`. */
export const finishedMonths = (cache: Cache, range: Period) =>
  cache.get(`finished months of ${range.first} to ${range.last}`, (db) => readFinishedMonths(db, range));
