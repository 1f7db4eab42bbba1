import { NO_CAP, sum } from '#server/scoring/curves.ts';
import type { BoardHotel } from './hotels.ts';

export interface Exposures {
  capped: number;
  unwatched: number;
  urgent: number;
  overdue: number;
  /** Every hotel that adds to one of these, the worst first. */
  hotels: BoardHotel[];
}

/** Too little is known of it for its score, if it has one, to be trusted. */
export const isUnwatched = ({ isCounted, score, isProvisional }: BoardHotel) =>
  isCounted && (score === null || isProvisional);

const worstFirst = (one: BoardHotel, other: BoardHotel) =>
  (one.cap ?? NO_CAP) - (other.cap ?? NO_CAP) ||
  other.urgent - one.urgent ||
  Number(isUnwatched(other)) - Number(isUnwatched(one)) ||
  other.overdue - one.overdue;

export const exposuresOf = (hotels: BoardHotel[]): Exposures => ({
  capped: hotels.filter(({ cap }) => cap !== null).length,
  unwatched: hotels.filter(isUnwatched).length,
  urgent: sum(hotels.map(({ urgent }) => urgent)),
  overdue: sum(hotels.map(({ overdue }) => overdue)),
  hotels: hotels
    .filter((hotel) => hotel.cap !== null || hotel.urgent + hotel.overdue > 0 || isUnwatched(hotel))
    .toSorted(worstFirst),
});
