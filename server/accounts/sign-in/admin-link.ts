// The way back in while codes are off and the provider is down. Only whoever runs the server can make such a link.
import { ADMIN_LINK_PATH } from '#contract/calls/sign-in.ts';
import type { User } from '#contract/calls/users.ts';
import { createAudit, OPERATOR } from '#server/api/audit/audit.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Needs } from '#server/platform/services.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';
import { issueLinkCode } from './link-codes.ts';

/** Time enough to start again a server that had to be stopped for the command. */
export const ADMIN_LINK_LIFE_MINUTES = 15;

/** The code follows a `#`, so that no proxy or log sees it. */
export async function issueAdminLink(
  { clock, settings }: Needs<'clock' | 'settings'>,
  trx: Transaction,
  { id, email }: User,
): Promise<string> {
  const inside = { db: trx, clock };
  const lifeMs = ADMIN_LINK_LIFE_MINUTES * MINUTE_MS;
  const code = await issueLinkCode(inside, { userId: id, challenge: null, lifeMs });
  await createAudit(inside, OPERATOR).record(trx, {
    kind: 'sign-in',
    action: 'admin-link-made',
    subject: email,
  });
  const origin = settings.publicUrl ?? `http://${settings.host}:${settings.port}`;
  return `${origin}${ADMIN_LINK_PATH}#${code}`;
}
