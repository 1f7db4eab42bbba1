// A task's checklist as plain text, in short lines for a phone. There is no I/O here.
import { shortLine } from '#contract/alert-words.ts';
import type { TaskFinding } from '#contract/calls/tasks.ts';
import { entryOf, isManual } from '#contract/catalogue/index.ts';
import { toChecklist } from '#contract/checklist.ts';
import { groupBy } from '#contract/group-by.ts';
import { jobKeyOf, wordJob, wordSteps, type JobOf } from '#contract/jobs.ts';
import type { Paragraph, Writer } from '#server/outputs/mail/text.ts';

/** A mail gives this many sets of steps. Own sources can have a thousand. */
const MOST_STEP_SETS = 40;

function wordItem({ t }: Writer, finding: TaskFinding): string {
  const { source, criterion, detail, severity, state } = finding;
  const title = wordJob(t, { key: jobKeyOf(finding), source, criterion, rows: [finding] });
  const what = shortLine(
    detail && !isManual(source) ? t('taskMail.checklist.item', { title, detail }) : title,
  );
  const marks = [
    severity === 'urgent' && t('taskMail.checklist.marks.urgent'),
    finding.has_come_back && t('taskMail.checklist.marks.cameBack'),
    state !== 'to_do' && t(`taskMail.checklist.marks.${state}`, { context: entryOf(source).kind }),
  ].filter(Boolean);
  const box = state === 'to_do' || state === 'still_found' ? '[ ]' : '[x]';
  return marks.length > 0 ? `${box} ${what} (${marks.join(', ')})` : `${box} ${what}`;
}

/** A paragraph for each machine, with the first `most` of the open findings. `jobs` are those of them all. */
export function wordChecklist(writer: Writer, findings: TaskFinding[], most: number) {
  const { t } = writer;
  const open = findings.filter(({ state }) => state !== 'closed');
  const { places, jobs } = toChecklist(open);

  const paragraphs: Paragraph[] = [];
  let room = most;
  for (const { name, rows } of places) {
    if (room === 0) break;
    const items = rows.slice(0, room).map((row) => wordItem(writer, row));
    paragraphs.push([shortLine(name) || t('taskMail.checklist.wholeHotel'), ...items]);
    room -= items.length;
  }
  if (open.length > most) paragraphs.push([t('taskMail.checklist.leftOut', { count: open.length - most })]);
  // One row is enough to name a job, and a mail may be about thousands.
  return { paragraphs, jobs: jobs.map((job) => ({ ...job, rows: job.rows.slice(0, 1) })) };
}

/** Each set of steps once, under the names of the jobs that it serves. */
export function wordAllSteps({ t }: Writer, jobs: JobOf<TaskFinding>[]): Paragraph[] {
  if (jobs.length === 0) return [];
  const bySteps = groupBy(jobs, (job) =>
    wordSteps(t, job)
      .map((step, index) => `${index + 1}. ${step}`)
      .join('\n'),
  );
  const paragraphs = [...bySteps]
    .slice(0, MOST_STEP_SETS)
    .map(([steps, served]) => [
      ...new Set(served.map((job) => shortLine(wordJob(t, job)))),
      ...steps.split('\n'),
    ]);
  if (bySteps.size > MOST_STEP_SETS) paragraphs.push([t('taskMail.checklist.moreSteps')]);
  return [[t('taskMail.checklist.steps')], ...paragraphs, [t('taskMail.checklist.closing')]];
}
