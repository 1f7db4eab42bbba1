import { sql } from 'kysely';
import type { Needs } from '#server/engine/services.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

/** The days for which each hotel has to answer, oldest first. */
export type Roll = Map<number, Day[]>;

/** A hotel answers for every recorded day, even if it was hidden, closed or had no source, until it is sold. */
export async function readRoll(
  { db, calendar }: Needs<'db' | 'calendar'>,
  hotelIds: number[],
  period: Period,
): Promise<Roll> {
  const statusThatDay = sql`coalesce(
    (
      select status from former_hotels former
      where former.property_id = unscored.property_id and (until at time zone ${calendar.timeZone})::date > day
      order by id limit 1
    ),
    (select status from properties where id = unscored.property_id)
  )`;
  const { rows } = await sql<{ hotelId: number; offsets: number[] }>`
    select property_id as "hotelId", jsonb_agg(day - ${period.first}::date order by day) as offsets
    from (
      select property_id, day from daily_records
      union all
      select property_id, day from unscored_days unscored where counted or ${statusThatDay} <> 'sold'
    ) days
    where ${within(period)} and ${isAnyOf('property_id', hotelIds)}
    group by property_id`.execute(db);
  return new Map(
    rows.map(({ hotelId, offsets }) => [hotelId, offsets.map((days) => addDays(period.first, days))]),
  );
}
