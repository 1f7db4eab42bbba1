import type { TaskSummary } from '#contract/calls/tasks.ts';
import type { Needs } from '#server/engine/services.ts';
import { readSummaries } from '#server/features/tasks/summaries.ts';
import type { MailKind } from '#server/outputs/mail/handler.ts';
import { mailText, readWriter, type Paragraph, type Writer } from '#server/outputs/mail/text.ts';
import { daysBetween, type Day } from '#server/platform/time/calendar.ts';
import { remindersDue, type RemindersDue } from './events.ts';
import { REMINDER_STAGES, type ReminderStage } from './reminder-rule.ts';
import { readOwedReminders, reminderKey } from './reminders.ts';
import {
  linkToTask,
  MOST_TASKS,
  mostPressingFirst,
  namesOf,
  taskFooter,
  wordLeftOut,
  wordProgress,
} from './task-words.ts';

export const REMINDER_MAIL = 'send-task-reminders';

const MOST_EVENTS = 100;

interface Reminded {
  stage: ReminderStage;
  task: TaskSummary;
}

function wordReminder(writer: Writer, { stage, task }: Reminded, today: Day): Paragraph {
  const { t, format } = writer;
  const dueOn = task.due_on ?? today;
  const days = Math.abs(daysBetween(today, dueOn));
  const values = { ...namesOf(task), day: format.date(dueOn), count: days };
  return [
    t('taskMail.heading', values),
    t(days === 0 ? 'taskMail.reminders.today' : `taskMail.reminders.lines.${stage}`, values),
    t('taskMail.reminders.parties', { ...values, by: task.assigned_by_name }),
    ...wordProgress(writer, task),
    linkToTask(writer, task),
  ];
}

function subjectOf({ t }: Writer, reminded: Reminded[]) {
  const parts = REMINDER_STAGES.flatMap((stage) => {
    const [first, ...others] = reminded.filter((one) => one.stage === stage);
    if (!first) return [];
    return t(`taskMail.reminders.subjects.${stage}`, { ...namesOf(first.task), count: others.length + 1 });
  });
  return t('taskMail.reminders.subject', { summary: parts.join(', ') });
}

export const reminderMail = (
  services: Needs<'db' | 'clock' | 'calendar' | 'settings'>,
): MailKind<RemindersDue> => ({
  name: REMINDER_MAIL,
  event: remindersDue,
  recipients: (_trx, { userId }) => Promise.resolve([userId]),
  batchSize: MOST_EVENTS,

  async compose(db, reader, payloads) {
    const { clock, calendar } = services;
    const now = clock.now();
    const today = calendar.dayOf(now);
    // The mail may have waited, while its task ended, moved on or fell overdue.
    const queued = new Set(payloads.flatMap(({ reminders }) => reminders.map(reminderKey)));
    const stageOf = new Map(
      (await readOwedReminders(services.db, calendar, now))
        .filter(({ userId, reminder }) => userId === reader.userId && queued.has(reminderKey(reminder)))
        .map(({ reminder }) => [reminder.task_id, reminder.stage]),
    );
    const tasks = (await readSummaries(db, [...stageOf.keys()], today)).toSorted(mostPressingFirst);
    const reminded = REMINDER_STAGES.flatMap((stage) =>
      tasks.filter(({ pid }) => stageOf.get(pid) === stage).map((task) => ({ stage, task })),
    );
    if (reminded.length === 0) return undefined;

    const writer = await readWriter({ ...services, db }, reader.language);
    const paragraphs = reminded.slice(0, MOST_TASKS).map((one) => wordReminder(writer, one, today));
    return {
      subject: subjectOf(writer, reminded),
      text: mailText([...paragraphs, wordLeftOut(writer, reminded.length)], taskFooter(writer)),
    };
  },
});
