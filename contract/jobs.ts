import type { Finding } from './calls/findings.ts';
import { isManual, type SourceId } from './catalogue/index.ts';
import type { Translate } from './explanation-words.ts';

type Named = Pick<Finding, 'source' | 'criterion' | 'subject'>;

/** The findings of one criterion, which the same steps deal with. */
export interface JobOf<Row extends Named> {
  key: string;
  source: SourceId;
  criterion: string;
  rows: Row[];
}

export const jobKeyOf = ({ source, criterion }: Pick<Finding, 'source' | 'criterion'>) =>
  `${source}.${criterion}`;

/** In the order in which each criterion first appears. */
export function toJobs<Row extends Named>(rows: Row[]): JobOf<Row>[] {
  const jobs = new Map<string, JobOf<Row>>();
  for (const row of rows) {
    const key = jobKeyOf(row);
    const job = jobs.get(key) ?? { key, source: row.source, criterion: row.criterion, rows: [] };
    job.rows.push(row);
    jobs.set(key, job);
  }
  return [...jobs.values()];
}

export function wordJob(t: Translate, { source, criterion, rows }: JobOf<Named>): string {
  if (isManual(source)) return rows[0]?.subject ?? criterion;
  return t(['fixTitles', 'why.names', 'criteria'].map((section) => `${section}.${source}.${criterion}`));
}

/** The translations hold one step a line, and an admin's may have empty ones. */
export const wordSteps = (t: Translate, { source, criterion }: JobOf<Named>): string[] =>
  t(isManual(source) ? `fixSteps.${source}` : `fixSteps.${source}.${criterion}`)
    .split('\n')
    .map((step) => step.trim())
    .filter(Boolean);
