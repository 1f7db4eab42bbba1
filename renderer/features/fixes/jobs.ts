import { t } from 'i18next';
import type { Finding } from '#contract/calls/findings.ts';
import type { FixList, Worth } from '#contract/calls/fixes.ts';
import { isManual, type SourceId } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { wordDetail } from '#renderer/shared/finding-detail.ts';
import { formatDate } from '#renderer/shared/format.ts';

/** A past event has no points, since no action takes it back. */
export type Row = Finding & Partial<Worth>;

/** The findings of one criterion, which the same steps deal with. Its worth is that of all of them together. */
export interface Job extends Partial<Worth> {
  key: string;
  source: SourceId;
  criterion: string;
  rows: Row[];
}

const keyOf = ({ source, criterion }: Pick<Finding, 'source' | 'criterion'>) => `${source}.${criterion}`;

/** In the order in which each criterion first appears. */
function toJobs(rows: Row[]): Job[] {
  const jobs = new Map<string, Job>();
  for (const row of rows) {
    const key = keyOf(row);
    const job = jobs.get(key) ?? { key, source: row.source, criterion: row.criterion, rows: [] };
    job.rows.push(row);
    jobs.set(key, job);
  }
  return [...jobs.values()];
}

export function fixJobs({ fixes, groups }: FixList): Job[] {
  const jobs = new Map(toJobs(fixes).map((job) => [job.key, job]));
  return groups.flatMap((group) => {
    const job = jobs.get(keyOf(group));
    return job ? { ...job, ...group } : [];
  });
}

export const fadingJobs = ({ fading }: FixList) => toJobs(fading);

/** What a fix is worth with no cap in the way. */
export const fullPointsOf = ({ points, points_after_cap }: Partial<Worth>) => points_after_cap ?? points;

/** The day is part of the name, since it may be all that tells two findings apart. */
export const nameOf = ({ subject, detail, since }: Finding) =>
  [subject, wordDetail(detail), since && formatDate(since)].filter(Boolean).join(' · ');

export function titleOf({ source, criterion, rows }: Job): string {
  if (isManual(source)) return rows[0]?.subject ?? criterion;
  return t(`fixTitles.${source}.${criterion}`, { defaultValue: wordCriterion(t, { source, criterion }) });
}

/** The translations hold one step a line. */
export const stepsOf = ({ source, criterion }: Job): string[] =>
  t(isManual(source) ? `fixSteps.${source}` : `fixSteps.${source}.${criterion}`).split('\n');

export const lastFadeOf = ({ rows }: Job) =>
  rows.map((row) => row.fades_on ?? '').reduce((last, day) => (day > last ? day : last), '');
