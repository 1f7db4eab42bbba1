import { inSourceOrder, type SourceId } from '#contract/catalogue/index.ts';
import { noticesOf, type Item } from '#server/outputs/notices/notice.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { alertedHotels, type Followed, type Look } from './look.ts';

export interface ToldSilence {
  property_id: number;
  source: SourceId;
  told_at: Date;
  back_at: Date | null;
}

/** A failed vendor's hotels come back one by one. Its recovery waits at most this long to include them all. */
const COALESCE_MS = 6 * HOUR_MS;

/** A hotel that is closed, or no longer has the source, is neither stale nor back. */
const hotelsWith = ({ hotels }: Look, source: SourceId) =>
  [...hotels.values()].flatMap(({ hotel, isOpen, arrivals: { [source]: arrival } }) =>
    isOpen && arrival ? [{ hotel, arrival }] : [],
  );

/** Only hotels that were told of in one message wait for each other, so one long dead delays no later recovery. */
function isRecoveryDue(rows: ToldSilence[], now: Date): boolean {
  const ongoing = new Set(rows.flatMap(({ told_at, back_at }) => (back_at ? [] : told_at.getTime())));
  const back = rows.flatMap(({ told_at, back_at }) => (back_at ? { told_at, back_at } : []));
  return (
    back.every(({ told_at }) => !ongoing.has(told_at.getTime())) ||
    back.some(({ back_at }) => now.getTime() - back_at.getTime() >= COALESCE_MS)
  );
}

function followSource(look: Look, source: SourceId, told: ToldSilence[]): Followed<ToldSilence> {
  const { now } = look;
  const hotels = hotelsWith(look, source);
  const watchedIds = new Set(hotels.map(({ hotel }) => hotel.pid));
  const itemsAt = (hotelIds: number[]): Item<'source.stale'>[] =>
    hotels
      .filter(({ hotel }) => hotelIds.includes(hotel.pid))
      .map(({ hotel, arrival }) => ({ hotel, source, last_data_at: arrival.arrivedAt }));
  const staleIds = hotels.flatMap(({ hotel, arrival }) => (isStale(arrival, now) ? hotel.pid : []));
  // One that is stale again before its recovery was told is no news.
  const newIds = alertedHotels(look, 'stale', source)
    .map(({ hotel }) => hotel.pid)
    .filter((id) => !told.some(({ property_id }) => property_id === id));

  const rows = [
    ...told
      .filter(({ property_id }) => watchedIds.has(property_id))
      .map((row) => ({ ...row, back_at: staleIds.includes(row.property_id) ? null : (row.back_at ?? now) })),
    ...newIds.map((property_id) => ({ property_id, source, told_at: now, back_at: null })),
  ];
  const backIds = isRecoveryDue(rows, now) ? rows.flatMap((row) => (row.back_at ? row.property_id : [])) : [];

  const recoveries = noticesOf('source.recovered', now, itemsAt(backIds));
  return {
    notices: [
      ...recoveries.map((notice) => ({ ...notice, stillStale: staleIds })),
      ...noticesOf('source.stale', now, itemsAt(newIds)),
    ],
    told: rows.filter(({ property_id }) => !backIds.includes(property_id)),
  };
}

/** At most one notice of each kind for each source. */
export function followSilences(look: Look, told: ToldSilence[]): Followed<ToldSilence> {
  const sources = inSourceOrder([...told, ...look.alerts].flatMap(({ source }) => source ?? []));
  const results = sources.map((source) => {
    const ofSource = told.filter((row) => row.source === source);
    return followSource(look, source, ofSource);
  });
  return { notices: results.flatMap(({ notices }) => notices), told: results.flatMap((each) => each.told) };
}
