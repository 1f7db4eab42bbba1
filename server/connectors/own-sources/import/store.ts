import { sql } from 'kysely';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { groupBy } from '#contract/group-by.ts';
import { falsePositivesAt } from '#server/engine/exceptions/queries.ts';
import { countOpenSpells, isOpen } from '#server/engine/findings/spells.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { batchesOf, letOthersIn } from '#server/platform/database/turns.ts';
import { readResults, selectResults } from '../results.ts';
import type { Hotel } from './hotel-names.ts';
import type { HotelState } from './plan.ts';

const BATCH_ROWS = 2000;

const HOTEL = ['id as pid', 'code', 'name', sql<boolean>`status = 'sold'`.as('isSold')] as const;

export const readHotels = (db: Database): Promise<Hotel[]> =>
  db.selectFrom('properties').select(HOTEL).execute();

const readOpenKeys = (db: Database, source: OwnSource, hotelIds: number[]) =>
  db
    .selectFrom('findings')
    .select(['property_id', 'criterion', sql<string[]>`json_agg(key)`.as('keys')])
    .where('source', '=', source.id)
    .where(isAnyOf('property_id', hotelIds))
    .where(isOpen)
    .groupBy(['property_id', 'criterion'])
    .execute();

/** Of each hotel that is not sold, by name. Only the `covered` come with their results. */
export async function readStates(db: Database, source: OwnSource, covered: number[]): Promise<HotelState[]> {
  const hotels = await db
    .selectFrom('properties')
    .select([...HOTEL, falsePositivesAt('properties.id', source.id).as('falsePositives')])
    .where('status', '!=', 'sold')
    .orderBy(sortKey('name'))
    .execute();
  const spells = await countOpenSpells(
    db,
    source.id,
    hotels.map(({ pid }) => pid),
  );
  const isCovered = new Set(covered);
  const rowsAt = ({ pid }: Hotel) => (spells.get(pid) ?? 0) + (isCovered.has(pid) ? source.checks.length : 0);

  const states: HotelState[] = [];
  for (const batch of batchesOf(hotels, rowsAt, BATCH_ROWS)) {
    await letOthersIn();
    const ids = batch.map(({ pid }) => pid);
    const openAt = groupBy(await readOpenKeys(db, source, ids), (row) => row.property_id);
    const results = await readResults(
      db,
      source.pid,
      ids.filter((id) => isCovered.has(id)),
    );
    for (const { falsePositives, ...hotel } of batch) {
      states.push({
        hotel,
        results: results.get(hotel.pid) ?? new Map(),
        open: new Map(openAt.get(hotel.pid)?.map(({ criterion, keys }) => [criterion, keys])),
        falsePositives: new Set(falsePositives),
      });
    }
  }
  return states;
}

/** Changes with any write to these hotels' results, since each leaves its transaction's id in `xmin`. */
export async function readVersion(db: Database, source: OwnSource, hotelIds: number[]): Promise<string> {
  const { version } = await selectResults(db, source.pid)
    .select(sql<string>`concat(count(*), ' ', sum(own_results.xmin::text::bigint))`.as('version'))
    .where(isAnyOf('property_id', hotelIds))
    .executeTakeFirstOrThrow();
  return version;
}
