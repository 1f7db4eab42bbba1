// Leagues are not stored. They follow from the days' records, which never change once a day is over.
import { sql } from 'kysely';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';
import { drawLeagues, placeLatecomer, type Entrant, type Member } from './draw.ts';

/** The month's first day. A new group gets until its first Sunday to connect its hotels. */
const drawDayOf = ({ first, last }: Period) => sql<Day>`(
  select least(greatest(${first}::date, date_trunc('week', min(day)::timestamp)::date + 6), max(day), ${last}::date)
  from daily_records
)`;

/** Each hotel as it was on the first day that it counted, from the draw on. */
async function readEntrants(db: Database, month: Period) {
  const { rows } = await sql<Entrant & { isLate: boolean }>`
    with draw as (select ${drawDayOf(month)} as draw_day)
    select distinct on (property_id) property_id as "hotelId", agents, day > draw_day as "isLate"
    from draw, (
      select property_id, day, agents from daily_records where ${COUNTED} and ${within(month)}
      union all
      select property_id, day, null from unscored_days where counted and ${within(month)}
    ) counted
    where day >= draw_day
    order by property_id, day`.execute(db);
  return rows;
}

/** The hotels of a month, each in its league. Unless `bySize`, all are in the first. */
export async function readMembers(db: Database, month: Period, bySize: boolean): Promise<Member[]> {
  const entrants = await readEntrants(db, month);
  if (!bySize) return entrants.map((hotel) => ({ ...hotel, league: 1 }));

  const drawn = drawLeagues(entrants.filter(({ isLate }) => !isLate));
  return [...drawn, ...entrants.filter(({ isLate }) => isLate).map((hotel) => placeLatecomer(drawn, hotel))];
}

export async function hasLeagues(db: Database): Promise<boolean> {
  return (await db.selectFrom('installation').select('has_leagues').executeTakeFirstOrThrow()).has_leagues;
}

/** A finished month shows the leagues in which its medals were won, if any were, whatever has been switched since. */
export async function wasPlayedInLeagues(db: Database, month: Period): Promise<boolean> {
  const { inLeagues } = await db
    .selectFrom('medals')
    .select(sql<boolean | null>`bool_or(league is not null)`.as('inLeagues'))
    .where(within(month))
    .executeTakeFirstOrThrow();
  return inLeagues ?? hasLeagues(db);
}
