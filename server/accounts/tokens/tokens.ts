import { createHash, randomBytes } from 'node:crypto';
import { sql, type Expression } from 'kysely';
import type { Needs } from '#server/platform/services.ts';
import { DAY_MS, MINUTE_MS } from '#server/platform/time/calendar.ts';
import { lastActivityOf, type TokenTimes } from './session-end.ts';
import type { WayIn } from './tables.ts';

/** Lets people and secret scanners recognise a token. */
const PREFIX = 'hp_';

/** How finely a token's last use is kept, which spares most calls a write. */
const USE_PRECISION_MS = 5 * MINUTE_MS;

/** The same for a person's last activity. */
const ACTIVITY_PRECISION_MS = 15_000;

/** A token is too random to guess from its hash, so a fast one is enough. */
export const hashOf = (token: string) => createHash('sha256').update(token).digest('base64url');

/** A token ends when it expires, or with the source that it pushes to. */
export const isLiveAt = (now: Date | Expression<Date>) => sql<boolean>`(
  tokens.expires_at > ${now}
  and not exists (select from own_sources where own_sources.id = tokens.push_source_id and is_deleted)
)`;

export interface TokenRequest {
  userId: number;
  kind: 'session' | 'api';
  name: string;
  lifeInDays: number;
  readOnly?: boolean;
  pushSource?: number;
  signedInBy?: WayIn;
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
      push_source_id: request.pushSource ?? null,
      signed_in_by: request.signedInBy ?? null,
      created_at: now,
      expires_at: new Date(now.getTime() + Math.round(request.lifeInDays * DAY_MS)),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return { token, row };
}

export async function recordUse(
  { db, clock }: Needs<'db' | 'clock'>,
  token: { id: number; last_used_at: Date | null },
) {
  const now = clock.now();
  if (now.getTime() - (token.last_used_at?.getTime() ?? 0) <= USE_PRECISION_MS) return;
  await db.updateTable('tokens').set({ last_used_at: now }).where('id', '=', token.id).execute();
}

export async function recordActivity(
  { db, clock, settings }: Needs<'db' | 'clock' | 'settings'>,
  token: TokenTimes & { id: number },
) {
  if (token.kind === 'api' || settings.signIn.idleMinutes === null) return;
  const now = clock.now();
  // Either way, since a time that a fast clock left would put the timeout off.
  if (Math.abs(now.getTime() - lastActivityOf(token).getTime()) < ACTIVITY_PRECISION_MS) return;
  await db.updateTable('tokens').set({ active_at: now }).where('id', '=', token.id).execute();
}
