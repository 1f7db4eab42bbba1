import type { HotelStanding, Metric } from '#contract/calls/dashboard.ts';
import type { MedalKind } from '#contract/calls/leaderboard.ts';
import { calendarDate } from '#renderer/shared/format.ts';
import { addMonths } from '#renderer/shared/months.ts';
import { dayOf, isInMonth, medalsOf } from '#renderer/shared/scores/records.ts';

/** A hotel's standing from all its records, newest first, for a server that has no summary. */
export function standingOf(metrics: Metric[]): HotelStanding | null {
  const [latest] = metrics;
  if (!latest) return null;

  const monthBefore = addMonths(calendarDate(dayOf(latest)), -1);
  const earlier = metrics.find((metric) => isInMonth(metric, monthBefore));
  const count = (kind: MedalKind) =>
    metrics.reduce((total, metric) => total + (medalsOf(metric)[kind] ?? 0), 0);

  return {
    rank: metrics.find((metric) => metric.metric_rank > 0)?.metric_rank ?? null,
    score: latest.metric_overall_score,
    change: earlier ? latest.metric_overall_score - earlier.metric_overall_score : null,
    medals: { gold: count('gold'), silver: count('silver'), bronze: count('bronze') },
  };
}
