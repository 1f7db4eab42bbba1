// Visible hotels' overall scores are open to everyone, so peers come from the whole group whoever asks.
import type { HotelRow } from '#contract/calls/hotels.ts';
import { tagKey, type Tags } from '#contract/tags.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';

const readCountedHotels = (db: Database, day: Day) =>
  db
    .selectFrom('daily_records')
    .innerJoin('properties', 'id', 'property_id')
    .select(['tags', 'overall'])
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

/** Gives the function that finds a hotel's peers from its tags. Names and values match whatever their case. */
export async function peersBy(cache: Cache, day: Day, tagName: string | undefined) {
  if (!tagName) return () => null;

  const scoresByValue = new Map<string | undefined, number[]>();
  for (const { tags, overall } of await cache.get(`counted on ${day}`, (db) => readCountedHotels(db, day))) {
    const value = valueOf(tags, tagName);
    const scores = scoresByValue.get(value) ?? [];
    scores.push(overall);
    scoresByValue.set(value, scores);
  }

  return (tags: Tags): HotelRow['peers'] => {
    const value = valueOf(tags, tagName);
    const scores = value && scoresByValue.get(value);
    return scores ? { value, median: medianOf(scores), hotels: scores.length } : null;
  };
}
