import { languageOf } from '#server/accounts/users/language.ts';
import { hasAccessOn, hotelRights, tagRights } from '#server/accounts/users/rights.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { parameter, prepared } from '#server/platform/database/prepared.ts';
import type { Needs } from '#server/platform/services.ts';
import { hasEnded } from './session-end.ts';
import { hashOf, isLiveAt, recordActivity, recordUse } from './tokens.ts';

const findHolder = prepared((db) =>
  db
    .selectFrom('tokens')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['tokens.id', 'user_id', 'kind', 'read_only', 'push_source_id', 'last_used_at', 'expires_at'])
    .select(['signed_in_by', 'tokens.created_at', 'active_at'])
    .select(['email', 'language', 'last_language', 'role', 'access_ends_on'])
    .select([hotelRights.as('hotels'), tagRights.as('tags')])
    .where('hash', '=', parameter<string>(1))
    .where(isLiveAt(parameter<Date>(2)))
    .where(hasAccessOn(parameter(3))),
);

/** Undefined unless the token is live and its user has access. */
export async function findCaller(
  services: Needs<'db' | 'clock' | 'calendar' | 'settings'>,
  token: string,
  { isActivity }: { isActivity: boolean },
): Promise<Caller | undefined> {
  const now = services.clock.now();
  const row = await findHolder(services.db, hashOf(token), now, services.calendar.dayOf(now));
  if (!row || hasEnded(row, services.settings.signIn, now)) return undefined;

  await recordUse(services, row);
  if (isActivity) await recordActivity(services, row);
  return {
    userId: row.user_id,
    email: row.email,
    language: languageOf(row),
    role: row.role,
    hotels: row.hotels,
    tagRights: row.tags,
    accessEndsOn: row.access_ends_on,
    token: {
      id: row.id,
      kind: row.kind,
      readOnly: row.read_only,
      pushSource: row.push_source_id,
    },
  };
}
