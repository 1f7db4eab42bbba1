import type { LeaderboardRow } from '#contract/calls/leaderboard.ts';
import type { Needs } from '#server/engine/services.ts';
import { leaderboardOf, type RankingNeeds } from '#server/features/leaderboard/rankings.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { YearOrMonth } from '#server/platform/time/periods.ts';

export type RankedHotel = LeaderboardRow & { code: string };

export interface Ranking {
  /** The report's hotels, best first, with their ranks in the whole group. */
  rows: RankedHotel[];
  /** How many hotels the whole group ranks. */
  outOf: number;
}

export async function readRanking(
  services: RankingNeeds & Needs<'db'>,
  hotelIds: number[],
  month: YearOrMonth,
): Promise<Ranking> {
  const leaderboard = await leaderboardOf(services, month);
  const hotels = await services.db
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
