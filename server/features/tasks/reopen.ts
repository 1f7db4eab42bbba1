import { sql } from 'kysely';
import type { Closure } from '#contract/calls/findings.ts';
import type { Severity } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import { isClosedSince } from '#server/engine/findings/conditions.ts';
import { readLedgerSettings } from '#server/engine/findings/settings.ts';
import type { AssessedBatch } from '#server/engine/scoring-day.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import { about, addActivity, type NewActivity } from './activity.ts';
import { COMEBACK_MS, FAULT_COLUMNS, matchComebacks } from './comebacks.ts';
import { mostSevere } from './draft.ts';
import { defaultDueDay, needsNewDueDay } from './due-day.ts';
import { handBack } from './hand-back.ts';

/**
 * Only what could be assigned comes back, so not the detection that goes on fading once its threat is resolved.
 * The first condition is as in the index `findings_by_end`.
 */
const readFreshSpells = (trx: Transaction, since: Date) =>
  trx
    .selectFrom('findings')
    .select([...FAULT_COLUMNS, 'severity'])
    .where(sql<boolean>`coalesce(closed_at, 'infinity') = 'infinity' and opened_at >= ${since}`)
    .where(sql<boolean>`(effect is not null or severity = 'urgent')`)
    .where(sql<boolean>`property_id in (select property_id from tasks)`)
    .where(sql<boolean>`not exists (select from task_findings where finding_id = findings.id)`)
    .execute();

const readLatelyClosed = (trx: Transaction, hotelIds: number[], at: Date) =>
  trx
    .selectFrom('findings')
    .innerJoin('task_findings', 'finding_id', 'findings.id')
    .innerJoin('tasks', 'tasks.id', 'task_id')
    .select([...FAULT_COLUMNS, 'task_id', 'closed_as'])
    .where(isAnyOf('findings.property_id', hotelIds))
    .where(isClosedSince(new Date(at.getTime() - COMEBACK_MS)))
    .where('tasks.status', '<>', 'cancelled')
    .execute();

interface Comeback {
  task_id: number;
  severity: Severity;
  /** How its last spell closed. */
  closed_as: Closure | null;
}

async function reopenTasks(day: AssessedBatch, returned: Comeback[]) {
  const { trx, at, calendar } = day;
  const byTask = groupBy(returned, ({ task_id }) => task_id);
  const done = await trx
    .selectFrom('tasks')
    .select(['id', 'property_id', 'assignee', 'due_on', 'ended_at'])
    .where(isAnyOf('id', [...byTask.keys()]))
    .where('status', '=', 'done')
    .orderBy('id')
    .$narrowType<{ ended_at: Date }>()
    .execute();
  if (done.length === 0) return;

  const { dueDays } = await readLedgerSettings(trx);
  const activity: NewActivity[] = [];
  for (const task of done) {
    const faults = byTask.get(task.id) ?? [];
    const closures = faults.map(({ closed_as }) => closed_as);
    const isMoved = needsNewDueDay(task.due_on, calendar.dayOf(task.ended_at), closures, day.day);
    const severity = mostSevere(faults.map((fault) => fault.severity));
    const due_on = isMoved ? defaultDueDay(severity, dueDays, day.day) : task.due_on;
    await trx
      .updateTable('tasks')
      .set({
        status: 'open',
        ended_at: null,
        ended_overall: null,
        awaits_score: false,
        ...(isMoved && { due_on, due_moved_at: at }),
      })
      .where('id', '=', task.id)
      .execute();
    activity.push({ ...about(task), kind: 'reopened', at, text: due_on ?? '' });
  }
  await addActivity(day, trx, activity);
  // Its assignee may have left since it was done.
  await handBack(day, trx, at);
}

/** Puts the faults that have just come back into their tasks again. Returns those tasks' ids. */
export async function rejoinComebacks(day: AssessedBatch): Promise<number[]> {
  const { trx, at } = day;
  const fresh = await readFreshSpells(trx, at);
  if (fresh.length === 0) return [];

  const hotelIds = [...new Set(fresh.map(({ property_id }) => property_id))];
  const returned = matchComebacks(fresh, await readLatelyClosed(trx, hotelIds, at)).map(
    ({ spell, before }) => ({
      task_id: before.task_id,
      was: before.id,
      id: spell.id,
      severity: spell.severity,
      closed_as: before.closed_as,
    }),
  );
  if (returned.length === 0) return [];

  await sql`
    update task_findings set finding_id = returned.id, has_come_back = true, claimed_by = null, claimed_at = null
    from jsonb_to_recordset(${json(returned)}) as returned(task_id integer, was integer, id integer)
    where task_findings.task_id = returned.task_id and finding_id = was`.execute(trx);
  await reopenTasks(day, returned);
  return returned.map(({ task_id }) => task_id);
}
