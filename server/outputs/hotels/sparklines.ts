// Every hotel's last scores. They are cached for the whole group, so look up only the caller's hotels in them.
import { sql } from 'kysely';
import { SPARKLINE_DAYS, type HotelRow } from '#contract/calls/hotels.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';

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
