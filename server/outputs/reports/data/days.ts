import { AXES } from '#contract/catalogue/index.ts';
import { readGroupMetrics, readHotelMetrics } from '#server/outputs/dashboard/metrics.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { YearOrMonth } from '#server/platform/time/periods.ts';
import { NO_CAP, sum } from '#server/scoring/curves.ts';
import type { ReportScope } from './gather.ts';

export const SCORE_NAMES = ['overall', ...AXES] as const;
export type ScoreName = (typeof SCORE_NAMES)[number];

export interface ScoredDay extends Record<ScoreName, number | null> {
  day: Day;
  isProvisional: boolean;
  /** This and `bonus` are a hotel's. The group has neither. */
  isCapped: boolean;
  bonus: number;
}

/** The same daily scores that the dashboard shows, oldest first. */
export async function readDays(
  db: Database,
  { hotelId }: ReportScope,
  month: YearOrMonth,
): Promise<ScoredDay[]> {
  const metrics = await (hotelId === null
    ? readGroupMetrics(db, month)
    : readHotelMetrics(db, hotelId, month));
  return metrics
    .toReversed()
    .map(({ day = '', provisional = false, cap = NO_CAP, bonus = 0, ...metric }) => ({
      day,
      overall: metric.metric_overall_score,
      awareness: metric.metric_awareness,
      compliance: metric.metric_compliance,
      experience: metric.metric_experience,
      isProvisional: provisional,
      isCapped: cap < NO_CAP,
      bonus,
    }));
}

/** The mean of the non-null values, or null if there are none. */
export function meanOf(values: (number | null)[]): number | null {
  const present = values.filter((value) => value !== null);
  return present.length === 0 ? null : sum(present) / present.length;
}
