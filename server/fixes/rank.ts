import type { Database } from '#server/database/database.ts';
import { folded } from '#server/database/paging.ts';
import { lastRecordedDay } from '#server/records/daily-records.ts';
import { byStanding, withoutBonus } from '#server/scoring/standing.ts';
import type { Scores } from '#server/scoring/types.ts';

/** Today's field, in which to place one hotel with other scores while the rest stay as they are. */
export async function readRanking(db: Database, hotelId: number) {
  const records = await db
    .selectFrom('daily_records')
    .innerJoin('properties', 'id', 'property_id')
    .select(['id', 'overall', 'measured', 'cap', 'provisional'])
    .where('day', '=', await lastRecordedDay(db))
    .where('is_visible', '=', true)
    .orderBy(folded('name'))
    .execute();

  function rankWith(scores: Scores | null): number | null {
    const place = records
      .map((record) => (record.id === hotelId ? { ...record, ...scores } : record))
      .map((record) => ({ ...record, withoutBonus: withoutBonus(record) }))
      .toSorted(byStanding)
      .findIndex(({ id }) => id === hotelId);
    return place === -1 ? null : place + 1;
  }

  return { ranked: records.length, rankWith };
}
