import { sql } from 'kysely';
import { ALL_HOTELS, type UserFields } from '#contract/calls/users.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** `rights` and `is_admin` say the same thing, and either may be left out. */
export function isAdminIn({
  rights,
  is_admin,
}: Pick<UserFields, 'rights' | 'is_admin'>): boolean | undefined {
  const byRights = rights && rights === 'admin';
  if (byRights !== undefined && is_admin !== undefined && byRights !== is_admin) {
    throw new Refusal(400, 'rights_disagree');
  }
  return is_admin ?? byRights;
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
export async function setHotelRights(
  trx: Transaction,
  userId: number,
  propertyRights: string,
): Promise<void> {
  const codes = propertyRights
    .split(',')
    .map((code) => code.trim())
    .filter(Boolean);
  const hasAll = codes.some((code) => code.toLowerCase() === ALL_HOTELS);
  const hotelIds = new Set(hasAll ? [] : await hotelIdsOf(trx, codes));

  await trx.updateTable('users').set({ has_all_hotels: hasAll }).where('id', '=', userId).execute();
  await trx.deleteFrom('user_hotels').where('user_id', '=', userId).execute();
  await insertMany(
    trx,
    'user_hotels',
    [...hotelIds].map((id) => ({ user_id: userId, property_id: id })),
  );
}
