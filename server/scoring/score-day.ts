import { coverageOf, expectedSources, type Coverage } from './coverage.ts';
import { score } from './score.ts';
import { byStanding, withoutBonus, type Standing } from './standing.ts';
import type { Readings, Scores, ScoringModel } from './types.ts';

/** All that one hotel's record is computed from, beside the model. */
export interface HotelInputs {
  hotelId: number;
  isVisible: boolean;
  readings: Readings;
  /** The sum of the quest bonuses that it is being paid. */
  questBonuses: number;
}

export interface HotelRecord extends HotelInputs, Scores, Coverage, Standing {
  /** From 1 among the visible hotels, and 0 for a hidden one. */
  rank: number;
}

/** One day's records, best first. A hotel with no source has none, and hotels that tie keep their given order. */
export function scoreDay(model: ScoringModel, hotels: HotelInputs[], at: Date): HotelRecord[] {
  const scored = hotels.flatMap((hotel) => {
    const scores = score(model, hotel.readings, hotel.questBonuses);
    return scores ? [{ ...hotel, ...scores, withoutBonus: withoutBonus(scores) }] : [];
  });
  const expected = expectedSources(
    model,
    scored.map((hotel) => hotel.readings),
  );

  let lastRank = 0;
  return scored
    .map((hotel) => ({ ...hotel, ...coverageOf(model, hotel.readings, expected, at) }))
    .toSorted(byStanding)
    .map((hotel) => ({ ...hotel, rank: hotel.isVisible ? ++lastRank : 0 }));
}
