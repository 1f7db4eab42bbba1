// The text of a mail about what happened to tasks. There is no I/O here.
import { isDeepStrictEqual } from 'node:util';
import { oneLine } from '#contract/alert-words.ts';
import { CLOSURES, type Closure } from '#contract/calls/findings.ts';
import type { TaskFinding, TaskSummary } from '#contract/calls/tasks.ts';
import { entryOf } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import { quoted, type Paragraph, type Writer } from '#server/outputs/mail/text.ts';
import type { Topic } from './addressees.ts';
import { wordAllSteps, wordChecklist } from './checklist.ts';
import { linkToTask, MOST_TASKS, namesOf, wordLeftOut, wordProgress } from './task-words.ts';

/** The tasks of one mail share this many lines of checklist. */
const MOST_ITEMS = 200;

interface News {
  topic: Topic;
  by: string | null;
  /** A comment. */
  text: string;
}

/** All that one reader is told about one task. */
export interface Story {
  task: TaskSummary;
  /** Oldest first. */
  news: News[];
  hasChecklist: boolean;
}

/** A task that ended is a success only as far as its findings were fixed. */
function wordingOf(topic: Topic, { counts }: TaskSummary) {
  if (topic !== 'done' || counts.fixed === counts.total) return topic;
  return counts.fixed > 0 ? 'partlyFixed' : 'unfixed';
}

const wordNews = ({ t }: Writer, task: TaskSummary, { topic, by, text }: News): Paragraph => [
  t(`taskMail.news.${wordingOf(topic, task)}`, { ...namesOf(task), by: by ?? t('taskMail.server') }),
  ...(topic === 'comment' ? quoted(text) : []),
];

const wordDueDay = ({ t, format }: Writer, { due_on, is_overdue }: TaskSummary) =>
  due_on
    ? t(is_overdue ? 'taskMail.wasDue' : 'taskMail.due', { day: format.date(due_on) })
    : t('taskMail.noDueDay');

/** What the tasks of a campaign have in common. */
function wordTerms(writer: Writer, { task, news, hasChecklist }: Story): Paragraph {
  const { t } = writer;
  const isDated = hasChecklist || news.some(({ topic }) => topic === 'rescheduled' || topic === 'reopened');
  return [
    ...news.flatMap((item) => wordNews(writer, task, item)),
    task.campaign && t('taskMail.campaign', { name: task.campaign.name }),
    isDated ? wordDueDay(writer, task) : null,
    ...(hasChecklist && task.note ? [t('taskMail.note'), ...quoted(task.note)] : []),
  ];
}

function wordPromise({ t, format }: Writer, task: TaskSummary) {
  const { promised_points, overall_before: before, promised_overall: after } = task;
  const points = t('taskMail.points', { count: Math.round(promised_points * 100) / 100 });
  if (before === null || after === null || after <= before) return t('taskMail.promise', { points });
  return t('taskMail.promiseWithScore', {
    points,
    before: format.number(before),
    after: format.number(after),
  });
}

/** One line for each way of saying it, which depends on the kind of source. */
function wordUnearned({ t }: Writer, closure: Closure, findings: TaskFinding[]): string[] {
  const word = ({ source }: TaskFinding, count: number) =>
    t(`taskMail.unearned.${closure}`, { context: entryOf(source).kind, count });
  const closed = findings.filter(({ closed_as }) => closed_as === closure);
  return [...groupBy(closed, (finding) => word(finding, 1)).values()].map((alike) =>
    word(alike[0], alike.length),
  );
}

function wordOutcome(writer: Writer, task: TaskSummary, findings: TaskFinding[]): Paragraph {
  const { t, format } = writer;
  const { ended_overall, promised_overall } = task;
  const unearned = CLOSURES.filter((closure) => closure !== 'fixed').flatMap((closure) =>
    wordUnearned(writer, closure, findings),
  );
  const score =
    ended_overall === null || promised_overall === null
      ? null
      : t('taskMail.score', {
          score: format.number(ended_overall),
          promised: format.number(promised_overall),
        });
  return [...wordProgress(writer, task), ...unearned, score];
}

function wordFigures(writer: Writer, story: Story, findings: TaskFinding[]): Paragraph {
  const { task, hasChecklist } = story;
  if (isDone(story)) return wordOutcome(writer, task, findings);
  if (!hasChecklist) return [];
  return [
    wordPromise(writer, task),
    ...(task.counts.open < task.counts.total ? wordProgress(writer, task) : []),
  ];
}

const isDone = ({ news }: Story) => news.some(({ topic }) => topic === 'done');

/** A checklist matters most, and else the latest news. */
function headlineOf({ task, news, hasChecklist }: Story) {
  const topics = news.map(({ topic }) => wordingOf(topic, task));
  const changes = topics.filter((topic) => topic !== 'comment' && !(hasChecklist && topic === 'rescheduled'));
  return changes.at(-1) ?? 'comment';
}

function subjectOf({ t, format }: Writer, stories: Story[], first: Story) {
  const headline = headlineOf(first);
  const count = stories.length;
  if (stories.some((story) => headlineOf(story) !== headline))
    return t('taskMail.mixedSubject', { total: count });

  const { task } = first;
  const subject = t(`taskMail.subjects.${headline}`, { ...namesOf(task), count });
  const isShared = (name: 'campaign' | 'due_on') =>
    stories.every((story) => isDeepStrictEqual(story.task[name], task[name]));
  const named =
    task.campaign && isShared('campaign') ? `${subject} (${oneLine(task.campaign.name)})` : subject;
  const isDated = (first.hasChecklist || headline === 'rescheduled') && isShared('due_on');
  return isDated && task.due_on
    ? t('taskMail.datedSubject', { subject: named, day: format.day(task.due_on) })
    : named;
}

/** `findingsOf` is asked for one task at a time, to bound memory. Nothing to tell gives no mail. */
export async function wordStories(
  writer: Writer,
  stories: Story[],
  findingsOf: (task: TaskSummary) => Promise<TaskFinding[]>,
): Promise<{ subject: string; paragraphs: Paragraph[] } | undefined> {
  const [first] = stories;
  if (!first) return undefined;
  const listed = stories.slice(0, MOST_TASKS);
  const terms = wordTerms(writer, first);
  const areAlike =
    stories.length > 1 && stories.every((story) => isDeepStrictEqual(wordTerms(writer, story), terms));
  const itemsEach = Math.floor(MOST_ITEMS / Math.max(1, listed.filter((story) => story.hasChecklist).length));

  const paragraphs = areAlike ? [[writer.t('taskMail.several', { total: stories.length }), ...terms]] : [];
  const jobs = [];
  for (const story of listed) {
    const { task, hasChecklist } = story;
    const findings = hasChecklist || isDone(story) ? await findingsOf(task) : [];
    const checklist = wordChecklist(writer, hasChecklist ? findings : [], itemsEach);
    paragraphs.push(
      [
        writer.t('taskMail.heading', namesOf(task)),
        ...(areAlike ? [] : wordTerms(writer, story)),
        ...wordFigures(writer, story, findings),
        linkToTask(writer, task),
      ],
      ...checklist.paragraphs,
    );
    jobs.push(...checklist.jobs);
  }
  return {
    subject: subjectOf(writer, stories, first),
    paragraphs: [...paragraphs, wordLeftOut(writer, stories.length), ...wordAllSteps(writer, jobs)],
  };
}
