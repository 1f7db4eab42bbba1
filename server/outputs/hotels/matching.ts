import { sql, type Expression } from 'kysely';
import type { z } from 'zod';
import {
  lacksAgents,
  type BlindSpot,
  type hotelFilters,
  type HotelRow,
  type SourceFreshness,
  type SourceState,
} from '#contract/calls/hotels.ts';
import { HOTEL_STATUSES, type HotelStatus } from '#contract/calls/properties.ts';
import { isManual, type SourceId } from '#contract/catalogue/index.ts';
import { watchOf, type Watch } from '#server/engine/coverage/watch.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { matches, sortKey, type ListRequest } from '#server/platform/database/paging.ts';
import { byLabel, labelled } from '#server/platform/database/label-search.ts';
import { isStale } from '#server/scoring/coverage.ts';
import type { Freshness } from '#server/scoring/types.ts';
import { latestScoresOf, UNSCORED } from './latest-scores.ts';

export type HotelNeeds = Needs<'db' | 'cache' | 'clock' | 'calendar'>;
export type HotelRequest = z.output<typeof hotelFilters> & Omit<ListRequest<never>, 'sort'>;

/** A hotel with today's score and the state of its sources. */
export type MatchingHotel = Omit<HotelRow, 'sparkline' | 'urgent' | 'overdue' | 'peers'>;

const inTags = (text: string): Expression<boolean> =>
  sql`exists (select from jsonb_each_text(tags) where ${matches(['value'], text)})`;

const SEARCHED = ['name', 'code', inTags];
const MARKS = [
  byLabel('status', HOTEL_STATUSES, (t, status) => t(`hotelStatus.names.${status}`)),
  labelled(sql`not is_visible`, (t) => t('hotelList.hidden')),
];

function readProperties(db: Database, { status, search, search_in }: HotelRequest) {
  let query = db
    .selectFrom('properties')
    .select(['id as pid', 'code', 'name', 'status', 'is_visible', 'tags', 'expected_machines']);
  if (status !== 'all')
    query = status ? query.where('status', '=', status) : query.where('status', '<>', 'sold');
  if (search) query = query.where(matches(search_in ? [...SEARCHED, ...MARKS] : SEARCHED, search));
  return query.orderBy(sortKey('name')).orderBy('id').execute();
}

function freshnessOf(
  watch: Watch,
  hotel: { pid: number; status: HotelStatus },
  now: Date,
): SourceFreshness[] {
  function stateOf(source: SourceId, arrival: Freshness | undefined): SourceState {
    if (!arrival) return watch.expected.includes(source) && hotel.status !== 'sold' ? 'missing' : 'unused';
    if (isManual(source) || !isStale(arrival, now)) return 'fresh';
    return hotel.status === 'open' ? 'stale' : 'paused';
  }

  return watch.sources.map((source) => {
    const arrival = watch.arrivals[hotel.pid]?.[source];
    return { source, state: stateOf(source, arrival), arrived_at: arrival?.arrivedAt ?? null };
  });
}

const LACKS: Record<BlindSpot, (hotel: MatchingHotel) => boolean> = {
  score: ({ overall }) => overall === null,
  source: ({ overall, sources }) => overall !== null && sources.some(({ state }) => state === 'missing'),
  agents: lacksAgents,
};

export const isCounted = ({ status, is_visible }: MatchingHotel) => status === 'open' && is_visible;

const censusOf = (hotels: MatchingHotel[]) => ({
  scored: hotels.filter(({ overall }) => overall !== null).length,
  total: hotels.length,
});

/** Every hotel that the request matches, by name, with the counts that both views give. */
export async function readMatchingHotels(services: HotelNeeds, request: HotelRequest) {
  const [properties, { day, byHotel }, watch] = await Promise.all([
    readProperties(services.db, request),
    latestScoresOf(services),
    watchOf(services.cache),
  ]);
  const now = services.clock.now();
  const { lacks } = request;
  // The rows are extended in place, since copying thousands of them took a third of the call's time.
  const hotels: MatchingHotel[] = properties
    .map((hotel) =>
      Object.assign(hotel, byHotel[hotel.pid] ?? UNSCORED, { sources: freshnessOf(watch, hotel, now) }),
    )
    .filter((hotel) => !lacks || (hotel.status === 'open' && LACKS[lacks](hotel)));

  return { hotels, day, ...censusOf(hotels), counted: censusOf(hotels.filter(isCounted)) };
}
