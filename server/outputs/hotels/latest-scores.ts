// What the daily records say of every hotel in the group. It is cached, so look up only the caller's hotels in it.
import { sql } from 'kysely';
import { CHANGE_SPANS, type HotelRow } from '#contract/calls/hotels.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { NO_CAP } from '#server/scoring/curves.ts';

export type LatestScore = Pick<
  HotelRow,
  'overall' | 'provisional' | 'coverage' | 'cap' | 'agents' | `change_${(typeof CHANGE_SPANS)[number]}`
>;

export const UNSCORED: LatestScore = {
  overall: null,
  provisional: false,
  coverage: null,
  cap: null,
  agents: null,
  change_7: null,
  change_30: null,
  change_90: null,
};

export interface LatestScores {
  day: Day;
  /** By hotel id. A hotel with no score is absent. */
  byHotel: Record<number, LatestScore>;
}

/** Today, but just after midnight. A day on which no hotel was scored has been written all the same. */
async function dayOfScores(db: Database, today: Day): Promise<Day> {
  const lastWritten = sql<Day | null>`greatest(
    (select max(day) from daily_records), (select max(day) from unscored_days where day <= ${today})
  )`;
  const { day } = await db.selectNoFrom(lastWritten.as('day')).executeTakeFirstOrThrow();
  return day ?? today;
}

async function readLatestScores(db: Database, today: Day): Promise<LatestScores> {
  const day = await dayOfScores(db, today);
  const changeOver = (days: number) => sql<number | null>`record.overall - (
    select overall from daily_records where property_id = record.property_id and day = ${addDays(day, -days)}
  )`;
  const rows = await db
    .selectFrom('daily_records as record')
    .select([
      'property_id',
      'overall',
      'provisional',
      'coverage',
      'agents',
      sql<number | null>`nullif(cap, ${NO_CAP})`.as('cap'),
      ...CHANGE_SPANS.map((days) => changeOver(days).as(`change_${days}`)),
    ])
    .where('day', '=', day)
    .execute();
  return { day, byHotel: Object.fromEntries(rows.map(({ property_id, ...row }) => [property_id, row])) };
}

export function latestScoresOf({ cache, clock, calendar }: Needs<'cache' | 'clock' | 'calendar'>) {
  const today = calendar.dayOf(clock.now());
  return cache.get(`latest scores on ${today}`, (db) => readLatestScores(db, today));
}
