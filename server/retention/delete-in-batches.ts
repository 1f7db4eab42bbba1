import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { sql, type Expression } from 'kysely';
import type { Database, Tables } from '#server/database/database.ts';
import { WINDOW_DAYS } from '#server/scoring/curves.ts';

const BATCH_ROWS = 2000;

/** In short statements, so that the embedded database goes on answering. */
export async function deleteInBatches(
  db: Database,
  table: keyof Tables,
  condition: Expression<unknown>,
): Promise<void> {
  const batch = sql`select id from ${sql.table(table)} where ${condition} limit ${sql.lit(BATCH_ROWS)}`;
  for (;;) {
    const { numAffectedRows = 0 } =
      await sql`delete from ${sql.table(table)} where id = any(array(${batch}))`.execute(db);
    if (numAffectedRows < BATCH_ROWS) return;
    await yieldToOthers();
  }
}

/**
 * True while an event lies in the window before its site's last arrival, however long ago that was: a change
 * of links reads the levels as of then. `isItsSite` picks the event's row of `sites`.
 */
export const isStillScored = (occurredAt: string, isItsSite: Expression<unknown>) => sql`exists (
  select from sites where ${isItsSite}
  and ${sql.ref(occurredAt)} > sites.arrived_at - make_interval(days => ${sql.lit(WINDOW_DAYS + 1)})
)`;
