import { createHash } from 'node:crypto';
import { DEEP_LINK, type HandOff } from '#contract/calls/single-sign-on.ts';
import { issueLinkCode, redeemLinkCode } from '#server/accounts/sign-in/link-codes.ts';
import type { Needs } from '#server/platform/services.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';

/** Time enough to read the page and answer the browser's own question about opening an app. */
const CODE_LIFE_MS = 2 * MINUTE_MS;

/** Any program can claim the link's scheme and read it, so it holds a code that is useless without the app's verifier. */
export async function issueLink(
  services: Needs<'db' | 'clock'>,
  userId: number,
  { state, challenge }: HandOff,
) {
  const code = await issueLinkCode(services, { userId, challenge, lifeMs: CODE_LIFE_MS });
  return `${DEEP_LINK}?${new URLSearchParams({ sso: code, state })}`;
}

/** Gives the user's id. */
export const redeemCode = (services: Needs<'db' | 'clock' | 'calendar'>, code: string, verifier: string) =>
  redeemLinkCode(services, code, createHash('sha256').update(verifier).digest('base64url'));
