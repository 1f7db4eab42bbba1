import type { HotelRow } from '#contract/calls/hotels.ts';
import { HOTEL_SIZE } from '#contract/catalogue/index.ts';
import type { FindingView } from '#contract/finding-view.ts';

/** How far the findings of a view can be trusted to be all that there are. */
export interface Coverage {
  hotels: HotelRow[];
  /** They send no data, or none of the view's source. */
  unwatched: HotelRow[];
  /** They send some, but it is old, or an expected source or agents are missing. */
  partial: HotelRow[];
}

/** `listed` are the hotels that have the view's tags. */
export function coverageOf(listed: HotelRow[], view: Pick<FindingView, 'hotel' | 'source'>): Coverage {
  const hotels = listed.filter(({ pid, status }) => (view.hotel ? pid === view.hotel : status !== 'sold'));
  const statesOf = ({ sources }: HotelRow) =>
    sources.filter(({ source }) => !view.source || source === view.source).map(({ state }) => state);

  const isUnwatched = (hotel: HotelRow) =>
    (hotel.overall === null && !view.source) ||
    statesOf(hotel).every((state) => state === 'missing' || state === 'unused');
  const isPartial = (hotel: HotelRow) =>
    statesOf(hotel).some((state) => state !== 'fresh' && state !== 'unused') || lacksAgents(hotel);
  const lacksAgents = ({ agents, expected_machines }: HotelRow) =>
    (!view.source || view.source === HOTEL_SIZE.source) && (agents ?? 0) < (expected_machines ?? 0);

  return {
    hotels,
    unwatched: hotels.filter(isUnwatched),
    partial: hotels.filter((hotel) => !isUnwatched(hotel) && isPartial(hotel)),
  };
}
