import { sql, type InferResult } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import { HOTEL_STATUSES, type listProperties, type Property } from '#contract/calls/properties.ts';
import { asStoredTag } from '#server/accounts/tags/queries.ts';
import type { Database } from '#server/platform/database/database.ts';
import { matches, sortKey, page } from '#server/platform/database/paging.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { byLabel } from '#server/platform/database/label-search.ts';

/** With `not in`, the disabled users are read once. A join would read all users again for each hotel. */
const administrators = sql<number>`(
  select count(*) from (
    select user_id from user_hotels where property_id = properties.id
    union select user_id from user_tags where key = any(properties.tag_keys)
  ) granted
  where user_id not in (select id from user_directory where not is_enabled)
)`;

export const selectProperties = (db: Database) =>
  db.selectFrom('properties').selectAll('properties').select(administrators.as('administrators'));

export const thumbnailPath = (hotel: { id: number; thumbnail_version: string | null }) =>
  hotel.thumbnail_version && `/properties/${hotel.id}/thumbnail?version=${hotel.thumbnail_version}`;

const toProperty = (row: InferResult<ReturnType<typeof selectProperties>>[number]): Property => ({
  pid: row.id,
  code: row.code,
  name: row.name,
  color: row.color,
  address: row.address,
  administrators: row.administrators,
  is_visible: row.is_visible,
  tags: row.tags,
  status: row.status,
  expected_machines: row.expected_machines,
  thumbnail: thumbnailPath(row),
  created_at: row.created_at.toISOString(),
  updated_at: row.updated_at.toISOString(),
});

export async function readProperty(db: Database, id: number): Promise<Property> {
  const row = await selectProperties(db).where('id', '=', id).executeTakeFirst();
  if (!row) throw new Refusal(404, 'no_such_property');
  return toProperty(row);
}

type ListRequest = QueryOf<typeof listProperties>;

export async function pageOfProperties(allowed: ReturnType<typeof selectProperties>, request: ListRequest) {
  const { rows, total } = await page(allowed, request, {
    search: ['name', 'code'],
    searchAlso: [
      'address',
      (text) => sql`exists (select from unnest(tag_keys) tag where ${matches(['tag'], asStoredTag(text))})`,
      byLabel('status', HOTEL_STATUSES, (t, status) => t(`hotelStatus.names.${status}`)),
    ],
    sorts: { pid: 'id', name: sortKey('name'), code: sortKey('code') },
    defaultSort: 'name',
    tieBreak: ['id'],
  });
  return { properties: rows.map(toProperty), total };
}

/** Everyone sees the picture of a hotel that is visible, or that is on a past leaderboard. */
const isShared = sql<boolean>`is_visible or exists (select from daily_records where property_id = id and rank > 0)`;

export async function readThumbnail(db: Database, id: number) {
  const picture = await db
    .selectFrom('thumbnails')
    .innerJoin('properties', 'id', 'property_id')
    .select(['bytes', 'media_type', isShared.as('isShared')])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!picture) throw new Refusal(404, 'no_thumbnail');
  return picture;
}
