import { sql } from 'kysely';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { HotelRecord } from '#server/scoring/score-day.ts';
import { byStanding, withoutBonus, type Standing } from '#server/scoring/standing.ts';
import type { Scores } from '#server/scoring/types.ts';

const standingOf = (record: Pick<HotelRecord, 'overall' | 'measured' | 'cap' | 'provisional'>): Standing => ({
  overall: record.overall,
  withoutBonus: withoutBonus(record),
  provisional: record.provisional,
});

const NEWEST_DAY = sql<Day>`(select max(day) from daily_records)`;

/** Those of the hotels that have a rank, by name. */
export const readNewestRecords = (db: Database) =>
  db
    .selectFrom('daily_records')
    .innerJoin('properties', 'id', 'property_id')
    .select(['id', 'overall', 'measured', 'cap', 'provisional'])
    .where('day', '=', NEWEST_DAY)
    .where(COUNTED)
    .orderBy(sortKey('name'))
    .execute();

/** Of any hotel, with or without a rank. */
export async function isProvisional(db: Database, hotelId: number) {
  const record = await db
    .selectFrom('daily_records')
    .select('provisional')
    .where('property_id', '=', hotelId)
    .where('day', '=', NEWEST_DAY)
    .executeTakeFirst();
  return record?.provisional ?? false;
}

/** Today's ranking, for working out where one hotel would rank with other scores. */
export function rankingOf(records: Awaited<ReturnType<typeof readNewestRecords>>, hotelId: number) {
  /** Ties are broken by name. */
  function rankWith(scores: Scores | null): number | null {
    const position = records.findIndex(({ id }) => id === hotelId);
    const record = records[position];
    if (!record) return null;

    const own = standingOf({ ...record, ...scores });
    const ahead = records.filter(
      (other, index) => index !== position && (byStanding(standingOf(other), own) || index - position) < 0,
    );
    return ahead.length + 1;
  }

  return { ranked: records.length, rankWith };
}

export type Ranking = ReturnType<typeof rankingOf>;
