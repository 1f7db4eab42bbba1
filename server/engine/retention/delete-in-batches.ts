import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { sql, type Expression } from 'kysely';
import type { Database, Tables } from '#server/platform/database/database.ts';
import { WINDOW_DAYS } from '#server/scoring/curves.ts';

const BATCH_ROWS = 2000;

/** Deletes in batches, so that the embedded database stays responsive. `remove` returns how many rows it deleted. */
export async function inBatches(
  table: keyof Tables,
  condition: Expression<unknown>,
  remove: (isInBatch: Expression<unknown>) => Promise<number>,
): Promise<void> {
  const batch = sql`select id from ${sql.table(table)} where ${condition} limit ${sql.lit(BATCH_ROWS)}`;
  while ((await remove(sql`id = any(array(${batch}))`)) === BATCH_ROWS) await yieldToOthers();
}

export const deleteInBatches = (db: Database, table: keyof Tables, condition: Expression<unknown>) =>
  inBatches(table, condition, async (isInBatch) => {
    const { numAffectedRows } = await sql`delete from ${sql.table(table)} where ${isInBatch}`.execute(db);
    return Number(numAffectedRows ?? 0);
  });

/**
 * True while an event is in the scoring window of its site's last arrival, however old, since relinking the site
 * recomputes levels as of then. `isItsSite` joins the event to `sites`.
 */
export const isStillScored = (occurredAt: string, isItsSite: Expression<unknown>) => sql`exists (
  select from sites where ${isItsSite}
  and ${sql.ref(occurredAt)} > sites.arrived_at - make_interval(days => ${sql.lit(WINDOW_DAYS + 1)})
)`;
