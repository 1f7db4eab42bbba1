// What the daily records say of every hotel in the group. It is cached, so look up only the caller's hotels in it.
import { sql } from 'kysely';
import { CHANGE_SPANS, SPARKLINE_DAYS, type HotelRow } from '#contract/calls/hotels.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { NO_CAP } from '#server/scoring/curves.ts';

export type Standing = Pick<
  HotelRow,
  'overall' | 'provisional' | 'coverage' | 'cap' | 'agents' | `change_${(typeof CHANGE_SPANS)[number]}`
>;

export const UNSCORED: Standing = {
  overall: null,
  provisional: false,
  coverage: null,
  cap: null,
  agents: null,
  change_7: null,
  change_30: null,
  change_90: null,
};

export interface Standings {
  day: Day;
  /** By hotel id. A hotel with no score is absent. */
  byHotel: Record<number, Standing>;
}

/** Today, but just after midnight. A day on which no hotel was scored has been written all the same. */
async function dayOfScores(db: Database, today: Day): Promise<Day> {
  const lastWritten = sql<Day | null>`greatest(
    (select max(day) from daily_records), (select max(day) from unscored_days where day <= ${today})
  )`;
  const { day } = await db.selectNoFrom(lastWritten.as('day')).executeTakeFirstOrThrow();
  return day ?? today;
}

async function readStandings(db: Database, today: Day): Promise<Standings> {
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

export function standingsOf({ cache, clock, calendar }: Needs<'cache' | 'clock' | 'calendar'>) {
  const today = calendar.dayOf(clock.now());
  return cache.get(`standings on ${today}`, (db) => readStandings(db, today));
}

type Sparklines = Record<number, HotelRow['sparkline']>;

export const blankSparkline = (): HotelRow['sparkline'] => Array.from({ length: SPARKLINE_DAYS }, () => null);

async function readSparklines(db: Database, lastDay: Day): Promise<Sparklines> {
  const firstDay = addDays(lastDay, 1 - SPARKLINE_DAYS);
  const rows = await db
    .selectFrom('daily_records')
    .select([
      'property_id',
      sql<number[]>`to_json(array_agg(day - ${firstDay}::date))`.as('places'),
      sql<number[]>`to_json(array_agg(round(overall * 10)::integer))`.as('tenths'),
    ])
    .where('day', '>=', firstDay)
    .where('day', '<=', lastDay)
    .groupBy('property_id')
    .execute();

  const sparklines: Sparklines = {};
  for (const { property_id, places, tenths } of rows) {
    const sparkline = blankSparkline();
    for (const [index, place] of places.entries()) sparkline[place] = Number(tenths[index]) / 10;
    sparklines[property_id] = sparkline;
  }
  return sparklines;
}

export const sparklinesOf = (cache: Cache, lastDay: Day) =>
  cache.get(`sparklines to ${lastDay}`, (db) => readSparklines(db, lastDay));
