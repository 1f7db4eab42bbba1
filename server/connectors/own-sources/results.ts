import { groupBy } from '#contract/group-by.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { HotelResults } from './levels.ts';

export const selectResults = (db: Database, sourcePid: number) =>
  db
    .selectFrom('own_results')
    .innerJoin('own_checks', 'own_checks.id', 'check_id')
    .where('source_id', '=', sourcePid);

/** By hotel id, for those that have any. */
export async function readResults(
  db: Database,
  sourcePid: number,
  hotelIds: number[],
): Promise<Map<number, HotelResults>> {
  const rows = await selectResults(db, sourcePid)
    .select(['property_id', 'check_id', 'arrived_at as arrivedAt', 'failed', 'total', 'faults', 'mended'])
    .where(isAnyOf('property_id', hotelIds))
    .execute();
  return new Map(
    [...groupBy(rows, (row) => row.property_id)].map(([hotelId, own]) => [
      hotelId,
      new Map(own.map((result) => [result.check_id, result])),
    ]),
  );
}
