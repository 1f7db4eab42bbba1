// Rankings are costly to add up, so they are cached whole. What a caller may not see is cut afterwards.
import { LEADERS, type HotelSize, type LeaderboardRow } from '#contract/calls/leaderboard.ts';
import type { Needs } from '#server/engine/services.ts';
import { isDivided } from '#server/features/leagues/draw.ts';
import { membersOf } from '#server/features/leagues/leagues.ts';
import { monthOf, periodOf, type YearOrMonth } from '#server/platform/time/periods.ts';
import { readLeaderboard, readTopOfWeek } from './ranking.ts';

export type RankingNeeds = Needs<'cache' | 'clock' | 'calendar'>;

interface RankingScope {
  when?: YearOrMonth;
  /** Ranks the hotels that have these tags against each other. */
  tags?: string[];
  size?: HotelSize;
}

/** By default, of the current month and of every hotel. */
export function leaderboardOf(
  { cache, clock, calendar }: RankingNeeds,
  { when, tags = [], size }: RankingScope = {},
) {
  const today = calendar.dayOf(clock.now());
  const { year, month } = when ?? monthOf(today);
  const contest = { when: { year, month }, isOver: periodOf({ year, month }).last < today, tags, size };
  return cache.get(`leaderboard ${JSON.stringify(contest)}`, (db) => readLeaderboard(db, contest));
}

/** The same, with each row's league in a month that has several. */
export async function leaderboardInLeagues(
  services: RankingNeeds,
  scope: RankingScope,
): Promise<LeaderboardRow[]> {
  const rows = await leaderboardOf(services, scope);
  const isYear = scope.when !== undefined && scope.when.month === undefined;
  const members = isYear ? [] : await membersOf(services, scope.when);
  if (!isDivided(members)) return rows;
  const leagueOf = new Map<number | undefined, number>(
    members.map(({ hotelId, league }) => [hotelId, league]),
  );
  return rows.map((row) => ({ ...row, league: leagueOf.get(row.pid) }));
}

export interface TopScope {
  tags?: string[];
  /** For a caller who sees only the leaders. Those are the whole group's, whatever the tags. */
  isLimited: boolean;
}

export async function topOfWeek(
  { cache, clock, calendar }: RankingNeeds,
  { tags = [], isLimited }: TopScope,
) {
  const today = calendar.dayOf(clock.now());
  const among = isLimited ? [] : tags;
  const top = await cache.get(`top of week ${today} ${JSON.stringify(among)}`, (db) =>
    readTopOfWeek(db, today, among),
  );
  return isLimited ? top.slice(0, LEADERS) : top;
}

export async function topOfMonth(services: RankingNeeds, { tags, isLimited }: TopScope) {
  return (await leaderboardOf(services, { tags: isLimited ? [] : tags })).slice(0, LEADERS);
}
