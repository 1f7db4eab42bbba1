import { DEFAULT_DUE_DAYS, type DueDays } from '#contract/calls/finding-settings.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** The ledger has its one row once it has been filled. */
export async function readLedgerSettings(db: Database): Promise<{ dueDays: DueDays; isFirstFill: boolean }> {
  const row = await db.selectFrom('ledger').select('due_days').executeTakeFirst();
  return { dueDays: { ...DEFAULT_DUE_DAYS, ...row?.due_days }, isFirstFill: !row };
}

/** The first day from which the history is whole. */
export async function readWholeFrom(db: Database): Promise<Day> {
  return (await db.selectFrom('ledger').select('whole_from').executeTakeFirstOrThrow()).whole_from;
}

export async function setWholeFrom(db: Database, day: Day): Promise<void> {
  await db
    .insertInto('ledger')
    .values({ whole_from: day })
    .onConflict((conflict) => conflict.constraint('ledger_pkey').doUpdateSet({ whole_from: day }))
    .execute();
}
