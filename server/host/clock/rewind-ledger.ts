import { sql } from 'kysely';
import { BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';

async function undoRegrades(trx: Transaction, now: Date) {
  const regraded = await trx
    .selectFrom('findings')
    .select(['id', 'earlier_grades'])
    .where('regraded_at', '>', now)
    .execute();
  for (const { id, earlier_grades } of regraded) {
    const past = earlier_grades?.filter(({ until }) => new Date(until) <= now) ?? [];
    const [last, present] = [past.at(-1), earlier_grades?.[past.length]];
    await trx
      .updateTable('findings')
      .set({ severity: present?.severity, due_on: present?.due_on })
      .set({ regraded_at: last ? new Date(last.until) : null, earlier_grades: last ? json(past) : null })
      .where('id', '=', id)
      .execute();
  }
}

/** The texts really did change, if not on those days. Today's end is not past yet, so the earliest is enough. */
async function redateFormerTexts(trx: Transaction, today: Day) {
  await sql`
    delete from former_finding_texts later where changed_on > ${today} and exists (
      select from former_finding_texts
      where finding_id = later.finding_id and changed_on >= ${today} and changed_on < later.changed_on
    )`.execute(trx);
  await trx
    .updateTable('former_finding_texts')
    .set({ changed_on: today })
    .where('changed_on', '>', today)
    .execute();
}

async function rewindMachines(trx: Transaction, today: Day, now: Date) {
  await trx.deleteFrom('machine_spells').where('opened_at', '>', now).execute();
  await trx.updateTable('machine_spells').set({ closed_at: null }).where('closed_at', '>', now).execute();
  await trx
    .updateTable('ledger')
    .set({ machines_whole_from: today })
    .where('machines_whole_from', '>', today)
    .execute();
}

/**
 * Puts the ledger back to what it was at `now`, since much only seemed to fade or to fall out of date. Reading the
 * facts again then records what really changed, as of now.
 */
export async function rewindLedger(trx: Transaction, today: Day, now: Date): Promise<void> {
  await trx.deleteFrom('findings').where('opened_at', '>', now).execute();
  await trx
    .updateTable('findings')
    .set({ closed_at: null, closed_as: null })
    .where('closed_at', '>', now)
    // Time closes nothing of an own source, and only its latest file is kept to tell what was fixed.
    .where(isAnyOf('source', BUILT_IN_SOURCES))
    .execute();
  await undoRegrades(trx, now);
  await redateFormerTexts(trx, today);
  await rewindMachines(trx, today, now);
  await trx
    .updateTable('ledger')
    .set({ whole_from: sql`least(whole_from, ${today})`, digests: json({}) })
    .execute();
}
