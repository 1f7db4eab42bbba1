// Rankings are the same for everyone and costly to add up, so they are cached.
import type { HotelSize } from '#contract/calls/leaderboard.ts';
import type { Needs } from '#server/engine/services.ts';
import { monthOf, type YearOrMonth } from '#server/platform/time/periods.ts';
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
  const { year, month } = when ?? monthOf(calendar.dayOf(clock.now()));
  return cache.get(`leaderboard ${year} ${month} ${size} ${JSON.stringify(tags)}`, (db) =>
    readLeaderboard(db, { year, month }, tags, size),
  );
}

export function topOfWeek({ cache, clock, calendar }: RankingNeeds, tags: string[] = []) {
  const today = calendar.dayOf(clock.now());
  return cache.get(`top of week ${today} ${JSON.stringify(tags)}`, (db) => readTopOfWeek(db, today, tags));
}
