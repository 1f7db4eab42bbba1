// How each source stood at each hotel, from what every day's record was computed from.
import { sql } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';
import { STALE_AFTER_MS } from '#server/scoring/coverage.ts';
import type { Reading } from '#server/scoring/types.ts';
import type { OfHotel } from './gaps.ts';

/** A closed hotel's record calls nothing stale, but its old data is no evidence either. */
const state = sql`case
  when source = any(stale_sources) then 'stale'
  when not ${COUNTED} and (reading ->> 'arrivedAt')::timestamptz
    <= written_at - make_interval(secs => ${sql.lit(STALE_AFTER_MS / 1000)}) then 'closed'
  else 'current' end`;

const readingsOf = (hotelIds: number[], period: Period) => sql`
  daily_records join daily_inputs using (property_id, day), jsonb_each(readings) as each (source, reading)
  where ${within(period)} and ${isAnyOf('property_id', hotelIds)}`;

export interface SourceDays extends OfHotel {
  source: SourceId;
  state: 'current' | 'stale' | 'closed';
  /** Its categories that the vendor did not measure. */
  notMeasured: string[] | null;
  days: number;
}

/** Days on which a source had no data at all are in no row. */
export async function readSourceDays(db: Database, hotelIds: number[], period: Period) {
  const { rows } = await sql<SourceDays>`
    select property_id as "hotelId", source, ${state} as state, reading -> 'notMeasured' as "notMeasured",
      count(*) as days
    from ${readingsOf(hotelIds, period)}
    group by 1, 2, 3, 4`.execute(db);
  return rows;
}

export interface DayReadings {
  day: Day;
  /** Only those that were current. */
  readings: { source: SourceId; reading: Reading }[];
}

export async function readDayReadings(db: Database, hotelIds: number[], day: Day): Promise<DayReadings> {
  const { rows } = await sql<DayReadings['readings'][number]>`
    select source, reading from ${readingsOf(hotelIds, { first: day, last: day })} and ${state} = 'current'`.execute(
    db,
  );
  return { day, readings: rows };
}
