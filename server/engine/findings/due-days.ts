// An admin's change to the days until findings are due.
import { sql } from 'kysely';
import type { DueDays } from '#contract/calls/finding-settings.ts';
import { SEVERITIES } from '#contract/catalogue/index.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { dueOn } from './due-dates.ts';
import type { LedgerWrite } from './ledger.ts';
import { readLedgerSettings } from './settings.ts';
import { isOpen } from './spells.ts';

function requireInOrder(dueDays: DueDays) {
  const days = SEVERITIES.map((severity) => dueDays[severity] ?? Infinity);
  if (days.some((own, index) => own < (days[index - 1] ?? 0)))
    throw new Refusal(400, 'due_days_out_of_order');
}

/** Gives the open spells the dates of the present due days. Their finished days keep the dates that they had. */
export async function redateOpenSpells({ trx, at, calendar }: LedgerWrite): Promise<void> {
  const { dueDays } = await readLedgerSettings(trx);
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

  const ended = sql`jsonb_build_object('severity', severity, 'due_on', due_on, 'until', ${at.toISOString()}::text)`;
  for (const [due_on, ids] of idsByDate) {
    await trx
      .updateTable('findings')
      .set({ due_on, regraded_at: at, earlier_grades: sql`coalesce(earlier_grades, '[]') || ${ended}` })
      .where(isAnyOf('id', ids))
      .execute();
  }
}

export async function changeDueDays(write: LedgerWrite, dueDays: DueDays): Promise<void> {
  requireInOrder(dueDays);
  await write.trx
    .updateTable('ledger')
    .set({ due_days: json(dueDays) })
    .execute();
  await redateOpenSpells(write);
}
