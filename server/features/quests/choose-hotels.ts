// A quest is for all hotels, for a list of them, or for those that have a tag, now or later.
import { isDeepStrictEqual } from 'node:util';
import type { QuestFields } from '#contract/calls/quests.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { readSpeller } from '#server/accounts/tags/spelling.ts';
import { narrowByTags } from '#server/api/access/tags.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { StoredQuest } from './queries.ts';

type Entries = (number | string)[];

async function store(
  trx: Transaction,
  id: number,
  choice: { hasAll?: boolean; hotelIds?: number[]; tag?: string },
) {
  const { hasAll = false, hotelIds = [], tag = null } = choice;
  await trx.updateTable('quests').set({ has_all_hotels: hasAll, tag }).where('id', '=', id).execute();
  await trx.deleteFrom('quest_hotels').where('quest_id', '=', id).execute();
  await insertMany(
    trx,
    'quest_hotels',
    hotelIds.map((hotelId) => ({ quest_id: id, property_id: hotelId })),
  );
}

async function chooseByTag(trx: Transaction, id: number, given: string) {
  const tag = (await readSpeller(trx)).tag(given);
  if ((await narrowByTags(trx, 'all', [tag])).length === 0) throw new Refusal(400, 'unknown_tag', { tag });
  await store(trx, id, { tag });
}

async function chooseByList(trx: Transaction, id: number, entries: Entries, former: Entries) {
  if (entries.length === 0)
    throw new Refusal(400, 'invalid_field', { field: 'properties', reason: 'is required', rule: 'required' });
  if (entries.includes(ALL_HOTELS)) return store(trx, id, { hasAll: true });

  const hotelIds = [...new Set(entries.filter((entry) => typeof entry === 'number'))];
  const known = await trx
    .selectFrom('properties')
    .select(['id', 'name', 'status'])
    .where(isAnyOf('id', hotelIds))
    .execute();
  const unknown = hotelIds.find((hotelId) => !known.some((hotel) => hotel.id === hotelId));
  if (unknown) throw new Refusal(400, 'unknown_quest_hotel', { pid: unknown });
  const sold = known.find((hotel) => hotel.status === 'sold' && !former.includes(hotel.id));
  if (sold) throw new Refusal(409, 'hotel_is_sold', { name: sold.name });
  return store(trx, id, { hotelIds });
}

/** Clients send back what they read, even an empty list, so only a `tag` or `properties` that differs is a choice. */
export async function chooseHotels(
  trx: Transaction,
  id: number,
  { tag, properties }: QuestFields,
  before?: StoredQuest,
): Promise<void> {
  const former = before?.properties ?? [];
  const list =
    properties && !isDeepStrictEqual(properties, before?.properties) ? [properties].flat() : undefined;

  if (tag && tag !== before?.tag) {
    if (list?.some((entry) => entry !== ALL_HOTELS)) throw new Refusal(400, 'quest_tag_or_hotels');
    await chooseByTag(trx, id, tag);
  } else if (list && !(tag && list.length === 0)) {
    await chooseByList(trx, id, list, former);
  } else if (tag === null && before?.tag) {
    await chooseByList(trx, id, former, former);
  }
}
