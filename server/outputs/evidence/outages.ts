import { sql } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

/** Days in a row on which a source was stale at a hotel, cut to the period. */
export interface Outage extends Period {
  hotelId: number;
  source: SourceId;
  days: number;
}

/** By hotel id, source and first day. */
export async function readOutages(db: Database, hotelIds: number[], period: Period): Promise<Outage[]> {
  // Days in a row keep the same distance from their place in the list.
  const { rows } = await sql<Outage>`
    select property_id as "hotelId", source, min(day) as first, max(day) as last, count(*) as days
    from (
      select property_id, source, day,
        day - (row_number() over (partition by property_id, source order by day))::integer as stretch
      from daily_records, unnest(stale_sources) source
      where ${within(period)} and ${isAnyOf('property_id', hotelIds)}
    ) stale
    group by property_id, source, stretch
    order by property_id, source collate "C", first`.execute(db);
  return rows;
}
