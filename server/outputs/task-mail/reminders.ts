import { sql } from 'kysely';
import type { ActivityKind } from '#contract/calls/tasks.ts';
import { hasAccessOn } from '#server/accounts/users/rights.ts';
import { isTaskOverdue } from '#server/engine/assignments/conditions.ts';
import { canHoldTask } from '#server/features/tasks/assignees.ts';
import { defineReminders } from '#server/outputs/mail/reminders.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { addDays, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import { remindersDue, type Reminder } from './events.ts';
import { DAYS_OF_NOTICE, remindersOwed } from './reminder-rule.ts';

const STARTING_KINDS: ActivityKind[] = ['assigned', 'reassigned', 'handed_back', 'rescheduled', 'reopened'];

const latestStart = sql<{ id: number; at: Date }>`(
  select id, at from task_activity where task_id = tasks.id and ${isAnyOf('kind', STARTING_KINDS)}
  order by id desc limit 1
)`;

/** If whoever assigned a task has lost its hotel, the oldest admin hears of it in their place. */
const supervisor = (today: Day) => sql<number>`coalesce(
  (select id from users where id = tasks.assigned_by and ${canHoldTask('tasks.property_id', today)}),
  (select min(id) from users where role = 'admin' and ${hasAccessOn(today)}),
  tasks.assigned_by
)`;

export const reminderKey = ({ activity_id, stage }: Reminder) => `${activity_id} ${stage}`;

/** All that are owed at `now`, whether or not they have been queued. */
export async function readOwedReminders(db: Database, calendar: Calendar, now: Date) {
  const today = calendar.dayOf(now);
  const tasks = await db
    .selectFrom('tasks')
    .crossJoinLateral(latestStart.as('start'))
    .select(['tasks.id', 'assignee', 'due_on', 'start.id as activity_id', 'start.at'])
    .select([isTaskOverdue(today).as('is_overdue'), supervisor(today).as('assigned_by')])
    // A task that is overdue, or soon will be. That leaves out one whose last findings are accepted risks.
    .where(isTaskOverdue(addDays(today, DAYS_OF_NOTICE + 1)))
    .$narrowType<{ due_on: Day }>()
    .execute();
  return tasks.flatMap(({ id, activity_id, at, ...task }) =>
    remindersOwed({ ...task, started_on: calendar.dayOf(at) }, today).map(({ stage, userId }) => ({
      userId,
      reminder: { task_id: id, activity_id, stage },
    })),
  );
}

export const { queue: queueReminders, rewind: rewindReminders } = defineReminders({
  table: 'task_reminders',
  event: remindersDue,
  async takeFresh(trx, now, calendar) {
    const owed = await readOwedReminders(trx, calendar, now);
    const taskIds = owed.map(({ reminder }) => reminder.task_id);
    const queued = await trx
      .selectFrom('task_reminders')
      .selectAll()
      .where(isAnyOf('task_id', taskIds))
      .execute();
    const known = new Set(queued.map(reminderKey));
    const fresh = owed.filter(({ reminder }) => !known.has(reminderKey(reminder)));

    await insertMany(
      trx,
      'task_reminders',
      fresh.map(({ reminder }) => ({ ...reminder, queued_at: now })),
    );
    return fresh;
  },
});
