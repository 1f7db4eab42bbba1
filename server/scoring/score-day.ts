import type { HotelStatus } from '#contract/calls/properties.ts';
import { coverageOf, expectedSources, type Coverage } from './coverage.ts';
import { score } from './score.ts';
import { byStanding, withoutBonus, type Standing } from './standing.ts';
import type { Readings, Scores, ScoringModel } from './types.ts';

/** All that one hotel's record is computed from, beside the model. */
export interface HotelInputs {
  hotelId: number;
  isVisible: boolean;
  /** Open, unless it says otherwise. */
  status?: HotelStatus;
  readings: Readings;
  /** The sum of the quest bonuses that it is being paid. */
  questBonuses: number;
}

export interface HotelRecord extends HotelInputs, Scores, Coverage, Standing {
  /** From 1 among the hotels that count, and 0 for any other. */
  rank: number;
}

const isOpen = ({ status = 'open' }: Pick<HotelInputs, 'status'>) => status === 'open';

/** Whether a hotel counts in the day's means, ranks and medals. */
export const counts = (hotel: Pick<HotelInputs, 'isVisible' | 'status'>) => hotel.isVisible && isOpen(hotel);

/** No data is stale at this time. */
const BEFORE_ANY_ARRIVAL = new Date(0);

/**
 * One day's records, best first. A hotel that is sold or has no source has none, and hotels that tie keep their
 * given order.
 */
export function scoreDay(model: ScoringModel, hotels: HotelInputs[], at: Date): HotelRecord[] {
  const scored = hotels.flatMap((hotel) => {
    const scores = hotel.status !== 'sold' && score(model, hotel.readings, hotel.questBonuses);
    return scores ? [{ ...hotel, ...scores, withoutBonus: withoutBonus(scores) }] : [];
  });
  const expected = expectedSources(
    model,
    scored.filter(isOpen).map((hotel) => hotel.readings),
  );

  let lastRank = 0;
  return scored
    .map((hotel) => ({
      ...hotel,
      ...coverageOf(model, hotel.readings, expected, isOpen(hotel) ? at : BEFORE_ANY_ARRIVAL),
    }))
    .toSorted(byStanding)
    .map((hotel) => ({ ...hotel, rank: counts(hotel) ? ++lastRank : 0 }));
}
