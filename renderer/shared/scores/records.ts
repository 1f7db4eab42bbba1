import type { Metric } from '#contract/calls/dashboard.ts';
import type { LeaderboardRow, MedalCounts } from '#contract/calls/leaderboard.ts';
import type { Axis } from '#contract/catalogue/index.ts';
import { calendarDate } from '../format.ts';
import type { Month } from '../months.ts';

export type ScoreKind = Axis | 'overall';

export const scoreOf = (metric: Metric | undefined, kind: ScoreKind): number | null =>
  (kind === 'overall' ? metric?.metric_overall_score : metric?.[`metric_${kind}`]) ?? null;

/** The latest score less the one before, of records that come newest first. */
export function changeOf([latest, before]: Metric[], kind: ScoreKind): number | null {
  const [now, then] = [scoreOf(latest, kind), scoreOf(before, kind)];
  return now === null || then === null ? null : now - then;
}

export interface Dated {
  created_at: string;
  day?: string;
}

/** A plain v1 server gives only the instant. */
export const dayOf = (record: Dated) => record.day ?? record.created_at;

export function isInMonth(record: Dated, { year, month }: Month): boolean {
  const date = calendarDate(dayOf(record));
  return date.year === year && date.month === month;
}

export const medalsOf = (row: Metric | LeaderboardRow): MedalCounts => ({
  gold: row.metric_gold_medal,
  silver: row.metric_silver_medal,
  bronze: row.metric_bronze_medal,
});

export type RankedRow = LeaderboardRow & { metric_rank: number };

/** Numbers the rows from 1. A server that marks provisional scores has also ordered them, ties included. */
export function ranked(rows: LeaderboardRow[]): RankedRow[] {
  const isOrdered = rows.every((row) => row.provisional !== undefined);
  const ordered = isOrdered
    ? rows
    : rows.toSorted((one, other) => other.metric_overall_score - one.metric_overall_score);
  return ordered.map((row, index) => ({ ...row, metric_rank: index + 1 }));
}

/** Null where there is no earlier period to compare with. */
export const evolutionOf = (row: LeaderboardRow) =>
  row.has_evolution === false ? null : row.metric_evolution;
