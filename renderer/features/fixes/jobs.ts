import { t } from 'i18next';
import { FULL_MARKS } from '#contract/breakdown.ts';
import type { Finding, Spell } from '#contract/calls/findings.ts';
import type { Fix, FixList, Worth } from '#contract/calls/fixes.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { detailOf } from '#renderer/shared/finding-detail.ts';
import { jobKeyOf, toJobs, type JobOf } from '#renderer/shared/fixes/jobs.ts';
import { formatDate } from '#renderer/shared/format.ts';

/** A past event has no points, since no action takes it back. */
export type Row = Spell & Partial<Pick<Fix, keyof Worth | 'minutes'>>;

/** Its worth is that of all its findings together. */
export type Job = JobOf<Row> & Partial<Worth>;

const isUrgentRow = ({ severity }: Row) => severity === 'urgent';
export const isUrgent = ({ rows }: Job) => rows.some(isUrgentRow);

function fixJobs({ fixes, groups }: FixList): Job[] {
  const jobs = new Map(toJobs(fixes).map((job) => [job.key, job]));
  return groups.flatMap((group) => {
    const job = jobs.get(jobKeyOf(group));
    return job ? { ...job, ...group } : [];
  });
}

const capOf = ({ rows }: Job) => rows[0]?.cap ?? FULL_MARKS;

/** The list's three parts. An urgent event cannot be fixed, yet it is not among those that can only fade. */
export function jobsOf(list: FixList): Record<'urgent' | 'toFix' | 'toFade', Job[]> {
  const fixes = fixJobs(list);
  const urgentEvents = toJobs(list.fading.filter(isUrgentRow));
  return {
    urgent: [...fixes.filter(isUrgent), ...urgentEvents].toSorted((one, other) => capOf(one) - capOf(other)),
    toFix: fixes.filter((job) => !isUrgent(job)),
    toFade: toJobs(list.fading.filter((row) => !isUrgentRow(row))),
  };
}

/** What a fix is worth with no cap in the way. */
export const fullPointsOf = ({ points, points_after_cap }: Partial<Worth>) => points_after_cap ?? points;

/** The day is part of the name, since it may be all that tells two findings apart. */
export const nameOf = (finding: Finding) =>
  [
    finding.subject || wordCriterion(t, finding),
    detailOf(finding),
    finding.since && formatDate(finding.since),
  ]
    .filter(Boolean)
    .join(' · ');

export const lastFadeOf = ({ rows }: Job) =>
  rows.map((row) => row.fades_on ?? '').reduce((last, day) => (day > last ? day : last), '');

/** The finding that is due first, if any has a date. */
export const firstDueOf = ({ rows }: Job) =>
  rows
    .filter((row) => row.due_on)
    .toSorted((one, other) => (one.due_on ?? '').localeCompare(other.due_on ?? ''))[0];

/** The pid of the manual group that a job is about, with which its criterion ends. */
export const manualGroupOf = ({ source, criterion }: Job) =>
  isManual(source) ? Number(criterion.split('-').at(-1)) : undefined;
