import { sql } from 'kysely';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { readSpeller } from '#server/accounts/tags/spelling.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** Reads `property_rights`. */
function parseHotelList(propertyRights: string): { hasAll: boolean; codes: string[] } {
  const entries = propertyRights
    .split(',')
    .map((code) => code.trim())
    .filter(Boolean);
  const codes = entries.filter((code) => code.toLowerCase() !== ALL_HOTELS);
  return { hasAll: codes.length < entries.length, codes };
}

async function hotelIdsOf(trx: Transaction, codes: string[]): Promise<number[]> {
  const { rows } = await sql<{ asked: string; id: number | null }>`
    select asked, id from unnest(${codes}::text[]) asked
    left join properties on lower(code) = lower(asked)`.execute(trx);
  return rows.map(({ asked, id }) => {
    if (id === null) throw new Refusal(400, 'unknown_hotel_code', { code: asked });
    return id;
  });
}

/** Stores `property_rights` by hotel id, so that a changed code takes nobody's access away. */
export async function saveHotelList(trx: Transaction, userId: number, propertyRights: string): Promise<void> {
  const { hasAll, codes } = parseHotelList(propertyRights);
  const hotelIds = new Set(hasAll ? [] : await hotelIdsOf(trx, codes));

  await trx.updateTable('users').set({ has_all_hotels: hasAll }).where('id', '=', userId).execute();
  await trx.deleteFrom('user_hotels').where('user_id', '=', userId).execute();
  await insertMany(
    trx,
    'user_hotels',
    [...hotelIds].map((id) => ({ user_id: userId, property_id: id })),
  );
}

/** A tag that no hotel has yet is kept too, for the hotels that will. */
export async function saveTagRights(trx: Transaction, userId: number, tagRights: string[]): Promise<void> {
  const tags = tagRights.length > 0 ? tagRights.map((await readSpeller(trx)).tag) : [];
  await trx.deleteFrom('user_tags').where('user_id', '=', userId).execute();
  await sql`
    insert into user_tags (user_id, tag, key)
    select ${userId}, tag, fold(tag) from unnest(${tags}::text[]) tag on conflict do nothing`.execute(trx);
}
