import type { LeaderboardRow } from '#contract/calls/leaderboard.ts';
import { readLeaderboard } from '#server/features/leaderboard/ranking.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { YearOrMonth } from '#server/platform/time/periods.ts';

export type RankedHotel = LeaderboardRow & { code: string };

export interface Ranking {
  /** The report's hotels, best first, with their ranks in the whole group. */
  rows: RankedHotel[];
  /** How many hotels the whole group ranks. */
  outOf: number;
}

export async function readRanking(db: Database, hotelIds: number[], month: YearOrMonth): Promise<Ranking> {
  const leaderboard = await readLeaderboard(db, month);
  const hotels = await db
    .selectFrom('properties')
    .select(['id', 'code'])
    .where(isAnyOf('id', hotelIds))
    .execute();
  const codes = new Map<number | undefined, string>(hotels.map(({ id, code }) => [id, code]));
  const rows = leaderboard.flatMap((row) => {
    const code = codes.get(row.pid);
    return code === undefined ? [] : [{ ...row, code }];
  });
  return { rows, outOf: leaderboard.length };
}
