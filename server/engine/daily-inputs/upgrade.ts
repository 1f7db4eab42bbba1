import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { insertInputs, type DayReadings } from './store.ts';

/** No server writes a record until all days are packed, so the last packed one says where to go on. False at the end. */
async function packNextDay(trx: Transaction): Promise<boolean> {
  await advisoryLock(trx, 'scores');
  const { rows } = await sql<DayReadings>`
    select property_id, day, written_at, readings from daily_records join unpacked_inputs using (property_id, day)
    where day = (
      select day from daily_records join unpacked_inputs using (property_id, day)
      where daily_records.day > (select coalesce(max(day), '-infinity') from daily_inputs)
      order by daily_records.day limit 1
    )
    order by property_id`.execute(trx);
  await insertInputs(trx, rows);
  if (rows.length === 0) await sql`truncate unpacked_inputs`.execute(trx);
  return rows.length > 0;
}

/** Packs the inputs that release 0.1.0 stored as JSON. An interrupted start leaves the rest to the next. */
export async function packEarlierInputs(db: Database, log: Logger): Promise<void> {
  if (!(await db.selectFrom('unpacked_inputs').select('day').limit(1).executeTakeFirst())) return;
  log.info('Packing the daily inputs of an earlier version');
  while (await db.transaction().execute(packNextDay));
}
