import { sql } from 'kysely';
import { groupBy } from '#contract/group-by.ts';
import type { Needs } from '#server/engine/services.ts';
import { taskActivityAdded, type TaskActivityAdded } from '#server/features/tasks/events.ts';
import { readSummaries } from '#server/features/tasks/summaries.ts';
import { readTaskFindings } from '#server/features/tasks/task.ts';
import type { MailKind } from '#server/outputs/mail/handler.ts';
import { mailText, readWriter } from '#server/outputs/mail/text.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { addresseesOf, isStillTrue, needsChecklist } from './addressees.ts';
import { wordStories, type Story } from './activity-words.ts';
import { mostPressingFirst, taskFooter } from './task-words.ts';

export const ACTIVITY_MAIL = 'send-task-mail';

/** Events that have piled up for one reader go out as one mail, this many at a time. */
const MOST_EVENTS = 100;

const formerAssignee = sql<number | null>`(
  select earlier.assignee from task_activity earlier
  where earlier.task_id = activity.task_id and earlier.id < activity.id order by earlier.id desc limit 1
)`;

const readChanges = (db: Database, activityIds: number[]) =>
  db
    .selectFrom('task_activity as activity')
    .innerJoin('tasks', 'tasks.id', 'task_id')
    .leftJoin('user_directory as actor', 'actor.id', 'user_id')
    .select(['task_id', 'kind', 'user_id', 'activity.assignee', 'assigned_by', 'text', 'actor.name as by'])
    .select(formerAssignee.as('former_assignee'))
    .where(isAnyOf('activity.id', activityIds))
    .orderBy('activity.id')
    .execute();

async function readStories(
  db: Database,
  readerId: number,
  activityIds: number[],
  today: Day,
): Promise<Story[]> {
  const changesOf = groupBy(await readChanges(db, activityIds), ({ task_id }) => task_id);
  const tasks = await readSummaries(db, [...changesOf.keys()], today);
  return tasks.toSorted(mostPressingFirst).flatMap((task) => {
    const news = (changesOf.get(task.pid) ?? []).flatMap((change) => {
      const topic = addresseesOf(change).get(readerId);
      return topic && isStillTrue(topic, task, readerId) ? { topic, by: change.by, text: change.text } : [];
    });
    const hasChecklist = news.some(({ topic }) => needsChecklist(topic, task, readerId));
    return news.length > 0 ? { task, news, hasChecklist } : [];
  });
}

export const activityMail = (
  services: Needs<'clock' | 'calendar' | 'settings'>,
): MailKind<TaskActivityAdded> => ({
  name: ACTIVITY_MAIL,
  event: taskActivityAdded,
  batchSize: MOST_EVENTS,

  async recipients(trx, { activityIds }) {
    const changes = await readChanges(trx, activityIds);
    return [...new Set(changes.flatMap((change) => [...addresseesOf(change).keys()]))];
  },

  async compose(db, reader, payloads) {
    const today = services.calendar.dayOf(services.clock.now());
    const activityIds = payloads.flatMap((payload) => payload.activityIds);
    const stories = await readStories(db, reader.userId, activityIds, today);
    const writer = await readWriter({ ...services, db }, reader.language);
    const words = await wordStories(writer, stories, async ({ pid }) =>
      (await readTaskFindings(db, [pid], today))(pid),
    );
    return words && { subject: words.subject, text: mailText(words.paragraphs, taskFooter(writer)) };
  },
});
