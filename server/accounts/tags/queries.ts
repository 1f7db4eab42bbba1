import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';

const tagsOfHotel = sql<{ key: string; value: string }>`jsonb_each_text(properties.tags)`;

/** Each tag once, with the number of hotels that have it. */
export const tagsOfHotels = (db: Database) =>
  db
    .selectFrom('properties')
    .crossJoinLateral(tagsOfHotel.as('tag'))
    .select(['tag.key as name', 'tag.value', sql<number>`count(*)`.as('hotels')])
    .groupBy(['tag.key', 'tag.value'])
    .orderBy(sortKey('tag.key'))
    .orderBy(sortKey('tag.value'));

export const readTags = (db: Database) => tagsOfHotels(db).where('status', '<>', 'sold').execute();

/** The tags that give some user hotels. */
export async function readGrantingTags(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom('user_tags')
    .innerJoin('users', 'id', 'user_id')
    .select('tag')
    .distinct()
    .where('deleted_at', 'is', null)
    .orderBy('tag')
    .execute();
  return rows.map(({ tag }) => tag);
}

/** A screen shows `Region: Iberia`, and that is what people search for. */
export const asStoredTag = (search: string) => search.replace(/\s*:\s*/, ':');
