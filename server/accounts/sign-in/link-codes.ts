// The one-time codes that links carry: to the desktop app after a single sign-on, and from the `admin` command.
import { randomBytes } from 'node:crypto';
import { hashOf } from '#server/accounts/tokens/tokens.ts';
import { hasAccess } from '#server/accounts/users/rights.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';

export async function issueLinkCode(
  { db, clock }: Needs<'db' | 'clock'>,
  { userId, challenge, lifeMs }: { userId: number; challenge: string | null; lifeMs: number },
): Promise<string> {
  const now = clock.now();
  const code = randomBytes(32).toString('base64url');
  await db.deleteFrom('sign_on_codes').where('expires_at', '<', now).execute();
  await db
    .insertInto('sign_on_codes')
    .values({ hash: hashOf(code), user_id: userId, challenge, expires_at: new Date(now.getTime() + lifeMs) })
    .execute();
  return code;
}

/** Gives the user's id. The first try uses the code up, whether or not it succeeds. */
export async function redeemLinkCode(
  services: Needs<'db' | 'clock' | 'calendar'>,
  code: string,
  challenge: string | null,
): Promise<number> {
  const { db, clock } = services;
  const issued = await db
    .deleteFrom('sign_on_codes')
    .where('hash', '=', hashOf(code))
    .returningAll()
    .executeTakeFirst();
  if (!issued || issued.expires_at <= clock.now() || issued.challenge !== challenge) {
    throw new Refusal(401, challenge === null ? 'admin_link_invalid' : 'sso_code_invalid');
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
