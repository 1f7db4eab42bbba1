// How each source stood at each hotel, from what every day's record was computed from.
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { sql } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import { readInputsOn } from '#server/engine/daily-inputs/store.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Needs } from '#server/engine/services.ts';
import { finishedMonths } from '#server/outputs/trends/finished-months.ts';
import { overlapOf, stepsOver } from '#server/outputs/trends/range.ts';
import type { Database } from '#server/platform/database/database.ts';
import { DAY_MS, type Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';
import type { Reading } from '#server/scoring/types.ts';
import type { OfHotel } from './gaps.ts';

/** A closed hotel's record calls nothing stale, but its old data is no evidence either. */
const STATE = sql`case
  when source = any(stale_sources) then 'stale'
  when not counted and (reading -> 'wasStale')::boolean then 'closed'
  else 'current' end`;

/** A row for each source of each run of alike days at a hotel. */
const sourcesOver = (hotels: HotelRights, period: Period) => sql`
  (
    select property_id, outline_id, stale_sources, ${COUNTED} as counted, count(*)::integer as days
    from daily_records join daily_inputs using (property_id, day)
    where ${within(period)} and ${isAmong('property_id', hotels)} group by 1, 2, 3, 4
  ) alike join input_outlines on id = outline_id, jsonb_each(outline) as each (source, reading)`;

export interface SourceDays extends OfHotel {
  source: SourceId;
  state: 'current' | 'stale' | 'closed';
  /** Its categories that were not measured. */
  notMeasured: string[] | null;
  /** For an own source: the longest that its data counted as current. */
  staleAfterDays: number | null;
  days: number;
}

async function countDays(db: Database, hotels: HotelRights, period: Period) {
  const { rows } = await sql<SourceDays>`
    select property_id as "hotelId", source, ${STATE} as state, reading -> 'notMeasured' as "notMeasured",
      max((reading -> 'staleAfterMs')::float8 / ${sql.lit(DAY_MS)}) as "staleAfterDays", sum(days) as days
    from ${sourcesOver(hotels, period)}
    group by 1, 2, 3, 4`.execute(db);
  return rows;
}

/** Undefined for a source with no stale days of its own, or no data. */
export const longestStaleDays = (rows: SourceDays[]) =>
  rows.reduce((longest, { staleAfterDays }) => Math.max(longest, staleAfterDays ?? 0), 0) || undefined;

/** Days on which a source had no data at all are in no row. Alike rows of different months are not added up. */
export async function readSourceDays(
  { db, cache }: Needs<'db' | 'cache'>,
  hotelIds: number[],
  period: Period,
): Promise<SourceDays[]> {
  const finished = await finishedMonths(cache, period);
  const months: SourceDays[][] = [];
  for (const month of stepsOver(period, 'month')) {
    const days = overlapOf(month, period);
    const kept = finished.find((each) => each.month.first === days.first && each.month.last === days.last);
    months.push(
      await (kept
        ? cache.keep(`source days of ${kept.key}`, (whole) => countDays(whole, 'all', days))
        : countDays(db, hotelIds, days)),
    );
    // The embedded database runs on this thread.
    await yieldToOthers();
  }
  const asked = new Set(hotelIds);
  return months.flat().filter(({ hotelId }) => asked.has(hotelId));
}

export interface DayReadings {
  day: Day;
  /** Only those that were current. */
  readings: (OfHotel & { source: SourceId; reading: Reading })[];
}

export async function readDayReadings(db: Database, hotelIds: number[], day: Day): Promise<DayReadings> {
  const states = await countDays(db, hotelIds, { first: day, last: day });
  const inputs = new Map((await readInputsOn(db, day)).map((row) => [row.property_id, row.readings]));
  const readings = states.flatMap(({ hotelId, source, state }) => {
    const reading = inputs.get(hotelId)?.[source];
    return reading && state === 'current' ? { hotelId, source, reading } : [];
  });
  return { day, readings };
}
