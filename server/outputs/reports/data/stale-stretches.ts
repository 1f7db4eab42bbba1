import { sql, type Expression } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

/** The days of a month on which a source was stale. Hotels with the same days, as in an outage, share one entry. */
export interface StaleStretch extends Period {
  source: SourceId;
  /** Fewer than from `first` to `last` if the source came back in between. */
  days: number;
  hotelNames: string[];
}

/** Longest first. `records` is a condition on the daily records. */
export async function readStaleStretches(
  db: Database,
  records: Expression<boolean>,
  period: Period,
): Promise<StaleStretch[]> {
  const { rows } = await sql<StaleStretch>`
    select source, first, last, days, jsonb_agg(name order by ${sortKey('name')}) as "hotelNames"
    from (
      select property_id, source, min(day) as first, max(day) as last, count(*) as days
      from daily_records record, unnest(stale_sources) source
      where ${within(period)} and ${records}
      group by property_id, source
    ) stretches join properties on id = property_id
    group by source, first, last, days
    order by days desc, source, first, last`.execute(db);
  return rows;
}
