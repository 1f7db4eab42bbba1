import type { Metric } from '#contract/calls/dashboard.ts';
import { dayOf, type ScoreKind, scoreOf } from '#renderer/shared/scores/records.ts';

const HEADROOM = 20;

export interface Trend {
  /** Oldest first. A day on which nothing measured this score is a gap. */
  points: { day: string; score: number | null }[];
  lowest: number;
  highest: number;
}

/** Null when no record has this score. */
export function trendOf(metrics: Metric[], kind: ScoreKind): Trend | null {
  const points = metrics.map((metric) => ({ day: dayOf(metric), score: scoreOf(metric, kind) })).toReversed();
  const scores = points.flatMap(({ score }) => score ?? []);
  if (scores.length === 0) return null;

  return { points, lowest: Math.min(...scores), highest: Math.max(...scores) };
}

/** The axis ends 20 above the highest score, and is labelled only where a score can be. */
export function scaleOf({ lowest, highest }: Pick<Trend, 'lowest' | 'highest'>) {
  const step = highest - lowest > 15 ? 20 : 10;
  const bottom = Math.max(0, Math.floor((lowest - step / 2) / step) * step);
  const top = highest + HEADROOM;
  const count = Math.floor((Math.min(100, top) - bottom) / step) + 1;
  const domain: [number, number] = [bottom, top];
  return { domain, ticks: Array.from({ length: count }, (_, index) => bottom + index * step) };
}
