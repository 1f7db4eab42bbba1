import { createHash, randomBytes } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { Caller } from '#server/access/caller.ts';
import type { Tables } from '#server/database/database.ts';
import { prepared } from '#server/database/prepared.ts';
import type { Needs } from '#server/services.ts';
import { DAY_MS, MINUTE_MS } from '#server/time/calendar.ts';
import { languageOf } from '#server/users/language.ts';

/** Lets people and secret scanners recognise a token. */
const PREFIX = 'hp_';

/** How finely a token's last use is kept, which spares most calls a write. */
const USE_PRECISION_MS = 5 * MINUTE_MS;

export const SESSION_LIFE_DAYS = 30;

/** A token is too random to guess from its hash, so a fast one is enough. */
const hashOf = (token: string) => createHash('sha256').update(token).digest('base64url');

export interface TokenRequest {
  userId: number;
  kind: 'session' | 'api';
  name: string;
  lifeInDays: number;
  readOnly?: boolean;
}

/** The only moment at which the token itself is known. */
export async function issueToken({ db, clock }: Needs<'db' | 'clock'>, request: TokenRequest) {
  const token = PREFIX + randomBytes(32).toString('base64url');
  const now = clock.now();
  const row = await db
    .insertInto('tokens')
    .values({
      user_id: request.userId,
      hash: hashOf(token),
      kind: request.kind,
      name: request.name,
      read_only: request.readOnly ?? false,
      created_at: now,
      expires_at: new Date(now.getTime() + request.lifeInDays * DAY_MS),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return { token, row };
}

type Holder = Pick<
  Selectable<Tables['tokens']>,
  'id' | 'user_id' | 'kind' | 'read_only' | 'last_used_at' | 'expires_at'
> &
  Pick<
    Selectable<Tables['users']>,
    'email' | 'language' | 'last_language' | 'is_admin' | 'has_all_hotels'
  > & { hotel_ids: number[] };

const findHolder = prepared<Holder>(`
  select tokens.id, user_id, kind, read_only, last_used_at, expires_at,
    email, language, last_language, is_admin, has_all_hotels,
    array(select property_id from user_hotels where user_id = users.id) as hotel_ids
  from tokens join users on users.id = user_id
  where hash = $1 and is_active and deleted_at is null`);

/** Null unless the token is live and its user enabled. */
export async function findCaller(
  { db, clock }: Needs<'db' | 'clock'>,
  token: string,
): Promise<Caller | null> {
  const now = clock.now();
  const row = await findHolder(db, hashOf(token));
  if (!row || row.expires_at <= now) return null;

  if (now.getTime() - (row.last_used_at?.getTime() ?? 0) > USE_PRECISION_MS) {
    await db.updateTable('tokens').set({ last_used_at: now }).where('id', '=', row.id).execute();
  }
  return {
    userId: row.user_id,
    email: row.email,
    language: languageOf(row),
    isAdmin: row.is_admin,
    hotels: row.has_all_hotels ? 'all' : row.hotel_ids,
    token: { id: row.id, kind: row.kind, readOnly: row.read_only, expiresAt: row.expires_at },
  };
}
