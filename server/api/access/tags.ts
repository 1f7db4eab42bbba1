import { sql } from 'kysely';
import { formatTag, parseTag } from '#contract/tags.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAmong, type HotelRights } from './hotel-rights.ts';

/** In a query over `properties`: whether the hotel has this tag, whatever its case and accents. */
function hasTag(tag: string) {
  const { name, value } = parseTag(tag);
  return sql<boolean>`properties.tag_keys @> array[fold(${formatTag(name, value)})]`;
}

/** Those of these hotels that have all of the tags. */
export async function narrowByTags(db: Database, hotels: HotelRights, tags: string[]): Promise<HotelRights> {
  if (tags.length === 0) return hotels;
  const rows = await db
    .selectFrom('properties')
    .select('id')
    .where((hotel) => hotel.and([isAmong('id', hotels), ...tags.map(hasTag)]))
    .orderBy('id')
    .execute();
  return rows.map(({ id }) => id);
}
