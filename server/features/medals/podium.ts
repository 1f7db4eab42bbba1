import { MEDALS, type MedalKind } from '#contract/calls/leaderboard.ts';
import { groupBy } from '#contract/group-by.ts';
import { isDivided, type Member } from '#server/features/leagues/draw.ts';

const FULLY_COVERED_DAYS_NEEDED = 5;

/** One hotel's week. The scores are means over its days. */
export interface Contender {
  hotelId: number;
  overall: number;
  withoutBonus: number;
  fullyCoveredDays: number;
  wasCapped: boolean;
}

const hundredths = (score: number) => Math.round(score * 100);

const byWeek = (one: Contender, other: Contender) =>
  hundredths(other.overall) - hundredths(one.overall) ||
  hundredths(other.withoutBonus) - hundredths(one.withoutBonus);

/** The best three that qualify. Ties share a medal and skip the next: two golds, then bronze. */
export function podiumOf(contenders: Contender[]): { hotelId: number; medal: MedalKind }[] {
  const ranked = contenders
    .filter((hotel) => hotel.fullyCoveredDays >= FULLY_COVERED_DAYS_NEEDED && !hotel.wasCapped)
    .toSorted(byWeek);
  const firstThree = ranked.slice(0, MEDALS.length);

  return ranked.flatMap((hotel) => {
    const medal = MEDALS[firstThree.findIndex((other) => byWeek(hotel, other) === 0)];
    return medal ? [{ hotelId: hotel.hotelId, medal }] : [];
  });
}

/** A podium for each league. With one league, its medals are the whole group's. */
export function podiumsOf(contenders: Contender[], members: Member[]) {
  const leagueOf = new Map(isDivided(members) ? members.map(({ hotelId, league }) => [hotelId, league]) : []);
  return [...groupBy(contenders, ({ hotelId }) => leagueOf.get(hotelId) ?? null)].flatMap(([league, own]) =>
    podiumOf(own).map((place) => ({ ...place, league })),
  );
}
