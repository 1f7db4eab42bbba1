import type { Selectable } from 'kysely';
import type { Tables } from '#server/platform/database/database.ts';
import type { SignInRules } from '#server/platform/settings/settings.ts';
import { HOUR_MS, MINUTE_MS } from '#server/platform/time/calendar.ts';

export type TokenTimes = Pick<
  Selectable<Tables['tokens']>,
  'kind' | 'signed_in_by' | 'created_at' | 'active_at' | 'expires_at'
>;

/** When a token ends however much it is used. Today's rules count, and not those of the day that it was made. */
export function lifeEndOf(token: TokenTimes, { sessionHours }: SignInRules): Date {
  if (token.kind === 'api' || sessionHours === null) return token.expires_at;
  const shortened = token.created_at.getTime() + sessionHours * HOUR_MS;
  return new Date(Math.min(shortened, token.expires_at.getTime()));
}

export const lastActivityOf = (token: TokenTimes): Date => token.active_at ?? token.created_at;

/** When a token ends if nobody is active from now on. */
export function endOf(token: TokenTimes, rules: SignInRules): Date {
  const lifeEnd = lifeEndOf(token, rules);
  if (token.kind === 'api' || rules.idleMinutes === null) return lifeEnd;
  const idleEnd = lastActivityOf(token).getTime() + rules.idleMinutes * MINUTE_MS;
  return new Date(Math.min(idleEnd, lifeEnd.getTime()));
}

/** A session of release 0.1.0 does not say how it began, so it may have been by code. */
const mayBeByCode = ({ kind, signed_in_by: way }: TokenTimes) =>
  kind === 'session' && way !== 'sso' && way !== 'operator';

export const hasEnded = (token: TokenTimes, rules: SignInRules, now: Date): boolean =>
  endOf(token, rules) <= now || (rules.ssoOnly && mayBeByCode(token));
