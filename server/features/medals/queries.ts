import { sql } from 'kysely';
import { MEDALS, type Award, type MedalCounts, type MedalKind } from '#contract/calls/leaderboard.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

export const NO_MEDALS: MedalCounts = { gold: 0, silver: 0, bronze: 0 };

const countOf = (medal: MedalKind) => sql<number>`count(*) filter (where medal = ${medal})`;

const selectCounts = (db: Database) =>
  db
    .selectFrom('medals')
    .select([countOf('gold').as('gold'), countOf('silver').as('silver'), countOf('bronze').as('bronze')]);

/** By hotel id. A week counts in the period that holds its Sunday. */
export async function countMedals(db: Database, period: Period): Promise<Map<number, MedalCounts>> {
  const rows = await selectCounts(db)
    .select('property_id')
    .where(within(period))
    .groupBy('property_id')
    .execute();
  return new Map(rows.map(({ property_id, ...counts }) => [property_id, counts]));
}

export const countAllMedalsOf = (db: Database, hotelId: number): Promise<MedalCounts> =>
  selectCounts(db).where('property_id', '=', hotelId).executeTakeFirstOrThrow();

export const readAwards = (db: Database, period: Period, among: HotelRights): Promise<Award[]> =>
  db
    .selectFrom('medals')
    .innerJoin('properties', 'id', 'property_id')
    .select(['day', 'medal', 'league', 'id as pid', 'name'])
    .where(isAmong('id', among))
    .where(within(period))
    .orderBy('day', 'desc')
    .orderBy('league')
    .orderBy(sql`array_position(${MEDALS}::text[], medal)`)
    .orderBy(sortKey('name'))
    .execute();
