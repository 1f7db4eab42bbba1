import {
  cancelTask,
  claimFindings,
  commentOnTask,
  createTask,
  getTask,
  listAssignees,
  listTasks,
  updateTask,
  type TaskSummary,
} from '#contract/calls/tasks.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { confine } from '#server/api/access/confine.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route, type Route } from '#server/api/http/route.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { assignTask, type TaskNeeds } from './assign.ts';
import { readAssignees } from './assignees.ts';
import { addComment, cancelTasks, editTasks, setClaims } from './changes.ts';
import { readTasks } from './list.ts';
import { changeTasks } from './lock.ts';
import { readSummary, readTask } from './task.ts';

/** How many machines an audit entry names. */
const MOST_AUDITED_SUBJECTS = 20;

const auditedAs = ({ pid, hotel }: TaskSummary) => ({
  hotels: [hotel.pid],
  subject: `${hotel.name} #${pid}`,
});

const auditValues = ({ assignee_name, due_on, note, status }: TaskSummary) => ({
  assignee: assignee_name,
  due_on,
  note,
  status,
});

function requireOpen({ status }: TaskSummary) {
  if (status !== 'open') throw new Refusal(409, `task_${status}`);
}

interface TaskRequest {
  db: Database;
  caller: Caller;
  audit: Audit;
  params: { pid: number };
}

export function taskRoutes(services: Needs<'clock' | 'calendar' | 'events' | 'connectors'>): Route[] {
  const today = () => services.calendar.dayOf(services.clock.now());

  /** Changes a task at one of the caller's hotels. `change` may return values to add to the audit entry. */
  const changing = (
    { db, caller, audit, params }: TaskRequest,
    action: string,
    change: (within: TaskNeeds, before: TaskSummary) => Promise<object | void>,
  ) =>
    changeTasks(db, async (trx) => {
      const within = { ...services, db: trx };
      const before = await readSummary(confine(trx, caller.hotels), params.pid, today());
      const added = await change(within, before);
      const task = await readTask(within, params.pid);
      const values = { before: auditValues(before), after: { ...auditValues(task), ...added } };
      await audit.record(trx, { action, ...auditedAs(task), ...values });
      return { task };
    });

  return [
    route(listTasks, ({ db, query }) => readTasks(db, query, today())),
    route(getTask, async ({ db, params }) => ({ task: await readTask({ ...services, db }, params.pid) })),
    route(listAssignees, async ({ db, params }) => ({
      assignees: await readAssignees(db, params.pid, today()),
    })),
    route(createTask, ({ db, caller, body, audit }) =>
      changeTasks(db, async (trx) => {
        const within = { ...services, db: trx };
        const task = await readTask(within, await assignTask(within, caller.userId, body));
        const after = { ...auditValues(task), findings: task.counts.total };
        await audit.record(trx, { action: 'task-assigned', ...auditedAs(task), after });
        return { task };
      }),
    ),
    route(updateTask, ({ body, ...request }) =>
      changing(request, 'task-changed', (within, task) => {
        requireOpen(task);
        return editTasks(within, request.caller.userId, [task.pid], refuseConflict(task, body));
      }),
    ),
    route(cancelTask, (request) =>
      changing(request, 'task-cancelled', (within, task) => {
        requireOpen(task);
        return cancelTasks(within, request.caller.userId, [task.pid]);
      }),
    ),
    route(commentOnTask, ({ body, ...request }) =>
      changing(request, 'task-commented', async (within, task) => {
        await addComment(within, request.caller.userId, task.pid, body.text);
        return { comment: body.text };
      }),
    ),
    route(claimFindings, ({ body, ...request }) =>
      changing(request, body.is_done === false ? 'task-unclaimed' : 'task-claimed', async (within, task) => {
        requireOpen(task);
        const subjects = await setClaims(within, request.caller.userId, task.pid, body);
        return {
          findings: subjects.length,
          subjects: [...new Set(subjects)].filter(Boolean).slice(0, MOST_AUDITED_SUBJECTS),
        };
      }),
    ),
  ];
}
