// An admin's change to the days until findings are due.
import type { DueDays } from '#contract/calls/finding-settings.ts';
import { SEVERITIES } from '#contract/catalogue/index.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { dueOn } from './due-dates.ts';
import { isOpen } from './spells.ts';

function requireInOrder(dueDays: DueDays) {
  const days = SEVERITIES.map((severity) => dueDays[severity] ?? Infinity);
  if (days.some((own, index) => own < (days[index - 1] ?? 0)))
    throw new Refusal(400, 'due_days_out_of_order');
}

/** A closed spell keeps the date that it had. */
export async function changeDueDays(trx: Transaction, dueDays: DueDays, calendar: Calendar): Promise<void> {
  requireInOrder(dueDays);
  await trx
    .updateTable('ledger')
    .set({ due_days: json(dueDays) })
    .execute();

  const open = await trx
    .selectFrom('findings')
    .select(['id', 'severity', 'opened_at', 'earlier_grades', 'due_on'])
    .where(isOpen)
    .execute();
  const idsByDate = new Map<Day | null, number[]>();
  for (const spell of open) {
    const date = dueOn(spell, dueDays, calendar);
    if (date === spell.due_on) continue;
    if (!idsByDate.has(date)) idsByDate.set(date, []);
    idsByDate.get(date)?.push(spell.id);
  }
  for (const [due_on, ids] of idsByDate) {
    await trx.updateTable('findings').set({ due_on }).where(isAnyOf('id', ids)).execute();
  }
}
