// What the screen and the paper both say.
import { t } from 'i18next';
import type { Task, TaskFinding } from '#contract/calls/tasks.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { keysFor } from '#contract/kind-words.ts';
import { detailOf, timesOf } from '#renderer/shared/finding-detail.ts';
import { formatDate, formatDateTime, formatDecimal } from '#renderer/shared/format.ts';
import { stageOf } from '#renderer/shared/tasks/task-stage.ts';

const joined = (...parts: (string | null | false)[]) => parts.filter(Boolean).join(' · ');

export const wordPlace = ({ name }: { name: string }) => name || t('taskPage.wholeHotel');

export const wordFault = (finding: TaskFinding) => wordCriterion(t, { ...finding, name: finding.subject });

/** A day's requests or log lines have little else to tell them from the next day's. */
export function wordContext(finding: TaskFinding) {
  const { since } = finding;
  const count = timesOf(finding);
  return joined(
    detailOf(finding),
    count !== null && since && t('findings.timesSince', { count, day: formatDate(since) }),
  );
}

/** Someone said that it is done, and no data has contradicted them. */
export const isTicked = ({ state }: TaskFinding) => state === 'waiting' || state === 'fading';

export interface Remark {
  text: string;
  tone: 'good' | 'waiting' | 'bad' | 'plain';
}

function progressOf({ state, claimed, closed_as, closed_at, source }: TaskFinding): Remark | undefined {
  if (closed_as) {
    const text = t(keysFor(source, `taskPage.closures.${closed_as}`), { date: formatDate(closed_at) });
    return { text, tone: closed_as === 'fixed' ? 'good' : 'plain' };
  }
  if (!claimed) return undefined;
  const claim = { name: claimed.by, date: formatDate(claimed.at) };
  if (state === 'still_found') return { text: t('taskPage.stillFound', claim), tone: 'bad' };
  if (state === 'fading') return { text: t('taskPage.dealtWith', claim), tone: 'waiting' };
  return {
    text: t(isManual(source) ? 'taskPage.waitingForAdmin' : keysFor(source, 'taskPage.waiting'), claim),
    tone: 'waiting',
  };
}

/** What became of a finding, and what else to know before working on it. */
export function remarksOn(finding: TaskFinding): Remark[] {
  const { state, has_come_back, dispute, can_only_fade, fades_on } = finding;
  const progress = progressOf(finding);
  const remarks = progress ? [progress] : [];
  if (state === 'closed') return remarks;
  if (has_come_back) remarks.push({ text: t('taskPage.cameBack'), tone: 'bad' });
  if (can_only_fade)
    remarks.push({ text: t('taskPage.onlyFades', { date: formatDate(fades_on) }), tone: 'plain' });
  if (dispute) {
    const text = t(dispute.status === 'upheld' ? 'disputes.kinds.accepted_risk' : 'fixes.disputed');
    remarks.push({ text, tone: 'plain' });
  }
  return remarks;
}

export const wordStale = ({ source, arrived_at }: Task['stale_sources'][number]) =>
  t(keysFor(source, 'taskPage.stale'), { source: t(`sources.${source}`), time: formatDateTime(arrived_at) });

/** The promise was about fixing everything, so it says nothing of a task that ended otherwise. */
function wordScoreAtEnd({ ended_overall, promised_overall, counts }: Task) {
  if (counts.fixed < counts.total || ended_overall === null || promised_overall === null) return '';
  const [score, promised] = [ended_overall, promised_overall].map(formatDecimal);
  return t(score === promised ? 'taskPage.asPromised' : 'taskPage.notAsPromised', { score, promised });
}

/** How it ended. Nothing while it is open. */
export function wordOutcome(task: Task): string | undefined {
  if (task.status === 'open') return undefined;
  const outcome = t(`taskPage.outcomes.${stageOf(task)}`, { date: formatDate(task.ended_at) });
  return `${outcome} ${wordScoreAtEnd(task)}`.trim();
}

/** Who, when and for what score, as labels with their values. */
export function termsOf(task: Task): { label: string; value: string; isLate?: boolean }[] {
  const { due_on, is_overdue, overall_before, promised_overall, ended_overall } = task;
  const due = due_on ? formatDate(due_on) : t('assign.noDueDay');
  const scores = [
    { label: t('taskPage.scoreBefore'), score: overall_before },
    { label: t('taskPage.scorePromised'), score: promised_overall },
    { label: t('taskPage.scoreAtEnd'), score: ended_overall },
  ];
  return [
    { label: t('assign.assignee'), value: task.assignee_name },
    {
      label: t('assign.dueOn'),
      value: is_overdue ? t('fixes.overdue', { date: due }) : due,
      isLate: is_overdue,
    },
    { label: t('taskPage.assignedBy'), value: joined(task.assigned_by_name, formatDate(task.assigned_at)) },
    ...scores.flatMap(({ label, score }) => (score === null ? [] : [{ label, value: formatDecimal(score) }])),
  ];
}
