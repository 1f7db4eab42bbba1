import type { Selectable } from 'kysely';
import { languageOf } from '#server/accounts/users/language.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Tables } from '#server/platform/database/database.ts';
import { prepared } from '#server/platform/database/prepared.ts';
import type { Needs } from '#server/platform/services.ts';
import { hashOf, recordUse } from './tokens.ts';

interface Holder
  extends
    Pick<
      Selectable<Tables['tokens']>,
      'id' | 'user_id' | 'kind' | 'read_only' | 'last_used_at' | 'expires_at'
    >,
    Pick<
      Selectable<Tables['users']>,
      'email' | 'language' | 'last_language' | 'is_admin' | 'has_all_hotels'
    > {
  hotel_ids: number[];
  hotel_id: number | null;
}

const holderWithHotel = (condition: string) =>
  prepared<Holder>(`
    select tokens.id, user_id, kind, read_only, last_used_at, expires_at,
      email, language, last_language, is_admin, has_all_hotels,
      array(select property_id from user_hotels where user_id = users.id) as hotel_ids,
      (select id from properties where ${condition}) as hotel_id
    from tokens join users on users.id = user_id
    where hash = $1 and is_active and deleted_at is null`);

const alone = holderWithHotel('false');
const byId = holderWithHotel('id = $2');
const byCode = holderWithHotel('lower(code) = lower($2)');

/**
 * Undefined unless the token is live and its user enabled. A round trip is most of what a quick call costs, so the
 * same one looks up the `hotel` that the call names, by id or by code.
 */
export async function findCaller(
  services: Needs<'db' | 'clock'>,
  token: string,
  hotel?: number | string,
): Promise<{ caller: Caller; hotelId: number | null } | undefined> {
  const { db, clock } = services;
  const withHotel = typeof hotel === 'number' ? byId : byCode;
  const row = await (hotel === undefined ? alone(db, hashOf(token)) : withHotel(db, hashOf(token), hotel));
  if (!row || row.expires_at <= clock.now()) return undefined;

  await recordUse(services, row);
  const caller: Caller = {
    userId: row.user_id,
    email: row.email,
    language: languageOf(row),
    isAdmin: row.is_admin,
    hotels: row.has_all_hotels ? 'all' : row.hotel_ids,
    token: { id: row.id, kind: row.kind, readOnly: row.read_only, expiresAt: row.expires_at },
  };
  return { caller, hotelId: row.hotel_id };
}
