import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';

const tagsOfHotel = sql<{ key: string; value: string }>`jsonb_each_text(properties.tags)`;

export const readTags = (db: Database) =>
  db
    .selectFrom('properties')
    .crossJoinLateral(tagsOfHotel.as('tag'))
    .select(['tag.key as name', 'tag.value', sql<number>`count(*)`.as('hotels')])
    .groupBy(['tag.key', 'tag.value'])
    .orderBy(sortKey('tag.key'))
    .orderBy(sortKey('tag.value'))
    .execute();
