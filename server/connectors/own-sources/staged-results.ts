// An import's results wait here, a row a hotel. Once it is accepted, each hotel's move on as that hotel is assessed.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { batchesOf, letOthersIn } from '#server/platform/database/turns.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import type { HotelPlan } from './import/plan.ts';

const BATCH_ROWS = 2000;

const sizeOf = ({ written }: HotelPlan) => sum([...written.values()].map(({ faults }) => 1 + faults.length));

const waiting = (db: Database) => db.deleteFrom('own_staged_results').where('is_accepted', '=', false);

/** Stages these plans while `work` runs, and then discards them unless it called `accept`. */
export async function withStaged<Result>(
  db: Database,
  { sourcePid, now, asOf }: { sourcePid: number; now: Date; asOf: Date },
  plans: HotelPlan[],
  work: (accept: (trx: Transaction) => Promise<number>) => Promise<Result>,
): Promise<Result> {
  const importId = randomUUID();
  const rowOf = (plan: HotelPlan) => ({
    import_id: importId,
    property_id: plan.hotel.pid,
    source_id: sourcePid,
    staged_at: now,
    arrived_at: asOf,
    size: sizeOf(plan),
    results: [...plan.written].map(([check_id, { failed, total, faults, mended }]) => ({
      check_id,
      failed,
      total,
      faults,
      mended,
    })),
  });
  async function accept(trx: Transaction) {
    const { numUpdatedRows } = await trx
      .updateTable('own_staged_results')
      .set({ is_accepted: true })
      .where('import_id', '=', importId)
      .executeTakeFirstOrThrow();
    return Number(numUpdatedRows);
  }

  try {
    for (const batch of batchesOf(plans, sizeOf, BATCH_ROWS)) {
      await letOthersIn();
      await insertMany(db, 'own_staged_results', batch.map(rowOf));
    }
    return await work(accept);
  } finally {
    // Its failure must not hide the import's own outcome. What it leaves is discarded as abandoned.
    await waiting(db)
      .where('import_id', '=', importId)
      .execute()
      .catch(() => {});
  }
}

/** What a server that was killed had staged. */
export async function discardAbandoned(db: Database, now: Date): Promise<void> {
  await waiting(db)
    .where('staged_at', '<', new Date(now.getTime() - HOUR_MS))
    .execute();
}

/** By hotel id, for those whose accepted results have yet to move: how many results and faults they are. */
export async function countAccepted(db: Database, sourcePid: number, hotelIds: number[]) {
  const rows = await db
    .selectFrom('own_staged_results')
    .select(['property_id', 'size'])
    .where('source_id', '=', sourcePid)
    .where('is_accepted', '=', true)
    .where(isAnyOf('property_id', hotelIds))
    .execute();
  return new Map(rows.map(({ property_id, size }) => [property_id, size]));
}

/** Moves the accepted results of these hotels, or of all, into place. Whatever edits results does so first. */
export async function admitResults(trx: Transaction, sourcePid: number, hotelIds?: number[]): Promise<void> {
  await sql`
    with admitted as (
      delete from own_staged_results
      where source_id = ${sourcePid} and is_accepted and ${hotelIds ? isAnyOf('property_id', hotelIds) : sql`true`}
      returning property_id, arrived_at, results
    )
    insert into own_results (property_id, check_id, arrived_at, failed, total, faults, mended)
    select property_id, check_id, arrived_at, failed, total, faults, mended
    from admitted, jsonb_to_recordset(results) as (check_id integer, failed integer, total integer, faults jsonb, mended jsonb)
    on conflict (property_id, check_id) do update set (arrived_at, failed, total, faults, mended) =
      (excluded.arrived_at, excluded.failed, excluded.total, excluded.faults, excluded.mended)`.execute(trx);
}
