// Rankings are the same for everyone and costly to add up, so they are cached.
import type { HotelSize } from '#contract/calls/leaderboard.ts';
import type { Needs } from '#server/engine/services.ts';
import { monthOf, type YearOrMonth } from '#server/platform/time/periods.ts';
import { readLeaderboard, readTopOfWeek } from './ranking.ts';

export type RankingNeeds = Needs<'cache' | 'clock' | 'calendar'>;

/** By default, of the current month and of every size. */
export function leaderboardOf(
  { cache, clock, calendar }: RankingNeeds,
  when?: YearOrMonth,
  size?: HotelSize,
) {
  const { year, month } = when ?? monthOf(calendar.dayOf(clock.now()));
  return cache.get(`leaderboard ${year} ${month} ${size}`, (db) =>
    readLeaderboard(db, { year, month }, size),
  );
}

export function topOfWeek({ cache, clock, calendar }: RankingNeeds) {
  const today = calendar.dayOf(clock.now());
  return cache.get(`top of week ${today}`, (db) => readTopOfWeek(db, today));
}
