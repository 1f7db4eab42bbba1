// Rankings are the same for everyone and costly to add up, so they are cached.
import type { HotelSize } from '#contract/calls/leaderboard.ts';
import type { Needs } from '#server/engine/services.ts';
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

export function topOfWeek({ cache, clock, calendar }: RankingNeeds, tags: string[] = []) {
  const today = calendar.dayOf(clock.now());
  return cache.get(`top of week ${today} ${JSON.stringify(tags)}`, (db) => readTopOfWeek(db, today, tags));
}
