import { sql } from 'kysely';
import type { HotelScope } from '#server/engine/assessor.ts';
import { json } from '#server/platform/database/sql.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { windowOf } from '#server/scoring/measures.ts';

interface SiteWindow {
  site_id: number;
  hotel_id: number;
  first_day: Day;
  last_day: Day;
  starts_at: Date;
  ends_at: Date;
}

/** A table named `windows`, to join facts to: each site with its hotel, and the days that count there. */
export function siteWindows(hotels: HotelScope[], calendar: Calendar) {
  const rows = hotels.flatMap(({ hotelId, sites, asOf }) => {
    const { first, last } = windowOf({ asOf, calendar });
    const window = {
      first_day: first,
      last_day: last,
      starts_at: calendar.startOf(first),
      ends_at: calendar.endOf(last),
    };
    return sites.map(({ id }): SiteWindow => ({ site_id: id, hotel_id: hotelId, ...window }));
  });
  // The limit gives the planner the row count. It would otherwise assume 100, and scan every hotel's facts.
  return sql<SiteWindow>`(
    select * from jsonb_to_recordset(${json(rows)})
    as site(site_id integer, hotel_id integer, first_day date, last_day date, starts_at timestamptz, ends_at timestamptz)
    limit ${rows.length}
  )`.as('windows');
}
