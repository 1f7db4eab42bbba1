import type { LeaderboardRow } from '#contract/calls/leaderboard.ts';
import { isAmong } from '#server/api/access/hotel-rights.ts';
import type { Needs } from '#server/engine/services.ts';
import { leaderboardOf, type RankingNeeds } from '#server/features/leaderboard/rankings.ts';
import type { ReportScope } from './gather.ts';

export type RankedHotel = LeaderboardRow & { code: string };

export interface Ranking {
  /** The report's hotels, best first, with their ranks in the whole group or the tag. */
  rows: RankedHotel[];
  /** How many hotels are ranked there. */
  outOf: number;
}

export async function readRanking(
  services: RankingNeeds & Needs<'db'>,
  { hotelId, year, month, tags }: ReportScope,
): Promise<Ranking> {
  const leaderboard = await leaderboardOf(services, { when: { year, month }, tags });
  const hotels = await services.db
    .selectFrom('properties')
    .select(['id', 'code'])
    .where(isAmong('id', hotelId === null ? 'all' : [hotelId]))
    .execute();
  const codes = new Map<number | undefined, string>(hotels.map(({ id, code }) => [id, code]));
  const rows = leaderboard.flatMap((row) => {
    const code = codes.get(row.pid);
    return code === undefined ? [] : [{ ...row, code }];
  });
  return { rows, outOf: leaderboard.length };
}
