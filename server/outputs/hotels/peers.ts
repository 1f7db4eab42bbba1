// Peers come from the whole group whoever asks, as the rankings do.
import type { HotelRow } from '#contract/calls/hotels.ts';
import { groupBy } from '#contract/group-by.ts';
import { tagKey, type Tags } from '#contract/tags.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** The median of fewer other hotels than this comes close to telling one's score. */
const FEWEST_UNSEEN_PEERS = 5;

const readCountedHotels = (db: Database, day: Day) =>
  db
    .selectFrom('daily_records')
    .innerJoin('properties', 'id', 'property_id')
    .select(['id', 'tags', 'overall'])
    .where('day', '=', day)
    .where(COUNTED)
    .orderBy('overall')
    .execute();

const valueOf = (tags: Tags, name: string) =>
  Object.entries(tags).find(([key]) => tagKey(key) === tagKey(name))?.[1];

function medianOf(sorted: number[]): number {
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

/**
 * Gives the function that finds a hotel's peers from its tags. Names and values match whatever their case. `limit` is
 * the hotels of a caller who may not see the scores of others.
 */
export async function peersBy(cache: Cache, day: Day, tagName: string | undefined, limit: number[] | null) {
  if (!tagName) return () => null;

  const counted = await cache.get(`counted on ${day}`, (db) => readCountedHotels(db, day));
  const mediansByValue = new Map<string | undefined, { median: number; hotels: number }>();
  for (const [value, peers] of groupBy(counted, ({ tags }) => valueOf(tags, tagName))) {
    const unseen = limit ? peers.filter(({ id }) => !limit.includes(id)).length : 0;
    if (unseen > 0 && unseen < FEWEST_UNSEEN_PEERS) continue;
    mediansByValue.set(value, {
      median: medianOf(peers.map(({ overall }) => overall)),
      hotels: peers.length,
    });
  }

  return (tags: Tags): HotelRow['peers'] => {
    const value = valueOf(tags, tagName);
    const found = value && mediansByValue.get(value);
    return found ? { value, ...found } : null;
  };
}
