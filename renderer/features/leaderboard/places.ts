import type { AnswerOf } from '#contract/call.ts';
import type { getLeaderboard } from '#contract/calls/leaderboard.ts';
import { ranked, type RankedRow } from '#renderer/shared/scores/records.ts';

export interface Places {
  rows: RankedRow[];
  /** How many hotels are ranked, shown or not. */
  total: number;
}

/** The ranking of one league, or of them all. A shortened list cannot be counted, so it brings its own places. */
export function placesOf({ leaderboard, out_of }: AnswerOf<typeof getLeaderboard>, league?: number): Places {
  const rows = leaderboard.filter((row) => !league || row.league === league);
  if (out_of === undefined) return { rows: ranked(rows), total: rows.length };
  return {
    rows: rows.map((row) => ({
      ...row,
      metric_rank: (league ? row.league_place?.rank : row.metric_rank) ?? 0,
    })),
    total: league ? (rows[0]?.league_place?.out_of ?? 0) : out_of,
  };
}

export const rankInLeague = (row: RankedRow, rows: RankedRow[]) =>
  row.league_place?.rank ?? rows.filter(({ league }) => league === row.league).indexOf(row) + 1;
