import { isAssignable } from '#contract/assignable.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import { readLedgerSettings } from '#server/engine/findings/settings.ts';
import { selectSpells, toSpell } from '#server/engine/findings/spells.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import type { Needs } from '#server/engine/services.ts';
import type { OpenFinding } from '#server/features/fixes/findings.ts';
import { readHotel, type Hotel } from '#server/features/fixes/hotel.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { about, addActivity, type NewActivity } from './activity.ts';
import { requireAssignees } from './assignees.ts';
import { draftTask, type TaskDraft } from './draft.ts';
import { defaultDueDay, refusePastDay } from './due-day.ts';
import { changeTasks } from './lock.ts';

export type TaskNeeds = Needs<'db' | 'clock' | 'calendar' | 'events'>;

export interface TaskTerms {
  assignee: number;
  /** By severity, unless given. Null for none. */
  due_on?: Day | null;
  note?: string;
  campaignId?: number;
}

/** A draft may be older than the lock, so its spells are looked at again. */
async function requireFree(trx: Transaction, drafts: TaskDraft[], today: Day) {
  const ids = drafts.flatMap(({ findings }) => findings.map(({ finding_id }) => finding_id));
  const open = await trx
    .selectFrom('findings')
    .leftJoin('task_findings', (join) => join.onRef('finding_id', '=', 'id').on('is_assigned', '=', true))
    .select(['id', 'task_id'])
    .where(isAnyOf('id', ids))
    .where('closed_at', 'is', null)
    .execute();
  if (open.length < ids.length) throw new Refusal(409, 'findings_closed_meanwhile');

  const taken = open.find(({ task_id }) => task_id !== null);
  if (!taken) return;
  const row = await selectSpells(trx, today).where('id', '=', taken.id).executeTakeFirstOrThrow();
  const { id, subject, task } = toSpell(row);
  const t = (await readTranslator(trx))('en');
  throw new Refusal(409, 'finding_in_task', {
    id,
    // A mere count has no subject.
    subject: subject || wordCriterion(t, row),
    task: task?.pid ?? '',
    assignee: task?.assignee_name ?? '',
  });
}

/** Stores all of these tasks or none, in `db` if that is a transaction, with one event. Returns their ids. */
export const insertTasks = (
  services: TaskNeeds,
  assignedBy: number,
  tasks: (TaskTerms & { draft: TaskDraft })[],
): Promise<number[]> =>
  changeTasks(services.db, async (trx) => {
    const now = services.clock.now();
    const today = services.calendar.dayOf(now);
    for (const { due_on } of tasks) refusePastDay(due_on, today);
    const wanted = tasks.map(({ assignee, draft }) => ({ assignee, hotelId: draft.hotelId }));
    await requireAssignees(trx, wanted, today);
    const drafts = tasks.map(({ draft }) => draft);
    await requireFree(trx, drafts, today);

    const { dueDays } = await readLedgerSettings(trx);
    const assignments: NewActivity[] = [];
    for (const { draft, assignee, due_on, note = '', campaignId } of tasks) {
      const task = await trx
        .insertInto('tasks')
        .values({
          ...draft.promise,
          property_id: draft.hotelId,
          campaign_id: campaignId,
          assignee,
          assigned_by: assignedBy,
          assigned_at: now,
          due_on: due_on === undefined ? defaultDueDay(draft.severity, dueDays, today) : due_on,
          note,
          status: 'open',
        })
        .returning(['id', 'property_id', 'assignee'])
        .executeTakeFirstOrThrow();
      const rows = draft.findings.map((row) => ({ ...row, task_id: task.id, property_id: draft.hotelId }));
      await insertMany(trx, 'task_findings', rows);
      assignments.push({ ...about(task), kind: 'assigned', at: now, user_id: assignedBy });
    }
    await addActivity(services, trx, assignments);
    return assignments.map(({ task_id }) => task_id);
  });

function chooseFindings({ open }: Hotel, ids: string[]): OpenFinding[] {
  const byId = new Map(open.map((found) => [found.spell.id, found]));
  return [...new Set(ids)].map((id) => {
    const found = byId.get(id);
    if (!found) throw new Refusal(400, 'finding_not_open', { id });
    const { spell } = found;
    if (!isAssignable(spell)) throw new Refusal(400, 'finding_only_fades', { id, subject: spell.subject });
    return found;
  });
}

/** The server's cache reads outside any transaction, which the embedded database would wait on for ever. */
function uncached(db: Database): Cache {
  const get: Cache['get'] = (_key, compute) => compute(db);
  return { get, keep: get };
}

/** Assigns open findings of one hotel, in `db` if that is a transaction. Returns the task's id. */
export const assignTask = (
  services: TaskNeeds & Needs<'connectors'>,
  assignedBy: number,
  { propertyPid, finding_ids, ...terms }: TaskTerms & { propertyPid: number; finding_ids: string[] },
): Promise<number> =>
  changeTasks(services.db, async (trx) => {
    const { status } = await readProperty(trx, propertyPid);
    if (status === 'sold') throw new Refusal(409, 'task_at_sold_hotel');

    const within = { ...services, db: trx, cache: uncached(trx) };
    const hotel = await readHotel(within, propertyPid);
    const draft = await draftTask(within, hotel, chooseFindings(hotel, finding_ids));
    const [id] = await insertTasks(within, assignedBy, [{ ...terms, draft }]);
    return id as number;
  });
