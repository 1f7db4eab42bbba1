import { createHash, randomBytes } from 'node:crypto';
import { DEEP_LINK, type HandOff } from '#contract/calls/single-sign-on.ts';
import { hasAccess } from '#server/accounts/users/rights.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';

/** Time enough to read the page and answer the browser's own question about opening an app. */
const CODE_LIFE_MS = 2 * MINUTE_MS;

const sha256 = (text: string) => createHash('sha256').update(text).digest('base64url');

/** Any program can claim the link's scheme and read it, so it holds a code that is useless without the app's verifier. */
export async function issueLink(
  { db, clock }: Needs<'db' | 'clock'>,
  userId: number,
  { state, challenge }: HandOff,
) {
  const now = clock.now();
  const code = randomBytes(32).toString('base64url');
  await db.deleteFrom('sign_on_codes').where('expires_at', '<', now).execute();
  await db
    .insertInto('sign_on_codes')
    .values({
      hash: sha256(code),
      user_id: userId,
      challenge,
      expires_at: new Date(now.getTime() + CODE_LIFE_MS),
    })
    .execute();
  return `${DEEP_LINK}?${new URLSearchParams({ sso: code, state })}`;
}

/** Gives the user's id. The first try uses the code up, whether or not it succeeds. */
export async function redeemCode(
  services: Needs<'db' | 'clock' | 'calendar'>,
  code: string,
  verifier: string,
) {
  const { db, clock } = services;
  const issued = await db
    .deleteFrom('sign_on_codes')
    .where('hash', '=', sha256(code))
    .returningAll()
    .executeTakeFirst();
  if (!issued || issued.expires_at <= clock.now() || issued.challenge !== sha256(verifier)) {
    throw new Refusal(401, 'sso_code_invalid');
  }

  const user = await db
    .selectFrom('users')
    .select('id')
    .where('id', '=', issued.user_id)
    .where(hasAccess(services))
    .executeTakeFirst();
  if (!user) throw new Refusal(401, 'sso_no_account');
  return user.id;
}
