import { sql } from 'kysely';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { groupBy } from '#contract/group-by.ts';
import { falsePositivesAt } from '#server/engine/exceptions/queries.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { readResults } from '../results.ts';
import type { Hotel } from './hotel-names.ts';
import type { HotelPlan, HotelState } from './plan.ts';

const HOTEL = ['id as pid', 'code', 'name', sql<boolean>`status = 'sold'`.as('isSold')] as const;

export const readHotels = (db: Database): Promise<Hotel[]> =>
  db.selectFrom('properties').select(HOTEL).execute();

/** Of each hotel that is not sold, by name. Only the `covered` come with their results. */
export async function readStates(db: Database, source: OwnSource, covered: number[]): Promise<HotelState[]> {
  const hotels = await db
    .selectFrom('properties')
    .select([...HOTEL, falsePositivesAt('properties.id', source.id).as('falsePositives')])
    .where('status', '!=', 'sold')
    .orderBy(sortKey('name'))
    .execute();
  const open = await db
    .selectFrom('findings')
    .select(['property_id', 'criterion', sql<string[]>`json_agg(key)`.as('keys')])
    .where('source', '=', source.id)
    .where(isOpen)
    .groupBy(['property_id', 'criterion'])
    .execute();
  const openAt = groupBy(open, (row) => row.property_id);
  const results = await readResults(db, source.pid, covered);

  return hotels.map(({ falsePositives, ...hotel }) => ({
    hotel,
    results: results.get(hotel.pid) ?? new Map(),
    open: new Map(openAt.get(hotel.pid)?.map(({ criterion, keys }) => [criterion, keys])),
    falsePositives: new Set(falsePositives),
  }));
}

/** A hotel at a time, since one result can hold thousands of faults. */
export async function saveResults(trx: Transaction, plans: HotelPlan[]) {
  for (const { hotel, written } of plans) {
    const rows = [...written].map(([check_id, { arrivedAt, ...result }]) => ({
      property_id: hotel.pid,
      check_id,
      arrived_at: arrivedAt,
      ...result,
    }));
    await insertMany(trx, 'own_results', rows, {
      on: ['property_id', 'check_id'],
      update: ['arrived_at', 'failed', 'total', 'faults', 'mended'],
    });
  }
}
