// Where a set of hotels stands, from its line in Trends. No I/O.
import type { TrendLine } from '#contract/calls/trends.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { groupCoverage } from '#server/scoring/group-coverage.ts';
import type { BoardHotel } from './hotels.ts';
import { changeBetween } from './movement.ts';

export interface Standing {
  /** On the last day. An earlier score never stands in for a missing one. */
  score: number | null;
  scored: number;
  counted: number;
  coverage: number;
  isProvisional: boolean;
  /** The first score before the last day. */
  start: { day: Day; score: number } | null;
  change: number | null;
  likeForLike: { change: number | null; hotels: number };
}

function coverageOf(hotels: BoardHotel[]) {
  const scored = hotels.filter(({ score }) => score !== null);
  if (scored.length === 0) return { coverage: 0, provisional: false };
  return groupCoverage(
    {
      scored: scored.length,
      coverageSum: sum(scored.map(({ coverage }) => coverage)),
      areAllProvisional: scored.every(({ isProvisional }) => isProvisional),
    },
    hotels.filter(({ isCounted }) => isCounted).length - scored.length,
  );
}

export function standingOf({ points, like_for_like_hotels }: TrendLine, hotels: BoardHotel[]): Standing {
  const { score = null, scored = 0, counted = 0, like_for_like: alikeAtEnd = null } = points.at(-1) ?? {};
  const earlier = points.slice(0, -1);
  const [start = null] = earlier.flatMap((point) =>
    point.score === null ? [] : { day: point.day, score: point.score },
  );
  const [alikeAtStart = null] = earlier.flatMap((point) => point.like_for_like ?? []);
  const { coverage, provisional } = coverageOf(hotels);
  return {
    score,
    scored,
    counted,
    coverage,
    isProvisional: provisional,
    start,
    change: changeBetween(start?.score ?? null, score),
    likeForLike: { change: changeBetween(alikeAtStart, alikeAtEnd), hotels: like_for_like_hotels },
  };
}
