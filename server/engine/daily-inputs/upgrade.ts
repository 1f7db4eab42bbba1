import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { insertInputs, type DayReadings } from './store.ts';

const BATCH_ROWS = 1000;

/** No server writes a record until all are packed, so the last packed row says where to go on. Returns whether to. */
async function packNextBatch(trx: Transaction): Promise<boolean> {
  await advisoryLock(trx, 'scores');
  const { rows } = await sql<DayReadings>`
    with last as (
      (select property_id, day from daily_inputs union all select 0, '-infinity')
      order by property_id desc, day desc limit 1
    ), batch as (
      select * from unpacked_inputs where (property_id, day) > ((select property_id from last), (select day from last))
      order by property_id, day limit ${sql.lit(BATCH_ROWS)}
    )
    select batch.*, (select written_at from daily_records where (property_id, day) = (batch.property_id, batch.day))
    from batch order by property_id, day`.execute(trx);
  await insertInputs(trx, rows);
  if (rows.length === 0) await sql`truncate unpacked_inputs`.execute(trx);
  return rows.length > 0;
}

/** Packs the inputs that release 0.1.0 stored as JSON. An interrupted start leaves the rest to the next. */
export async function packEarlierInputs(db: Database, log: Logger): Promise<void> {
  if (!(await db.selectFrom('unpacked_inputs').select('day').limit(1).executeTakeFirst())) return;
  log.info('Packing the daily inputs of an earlier version');
  while (await db.transaction().execute(packNextBatch));
}
