import { z } from 'zod';
import { defineCall } from '../call.ts';
import { language } from '../fields.ts';
import { session } from './sign-in.ts';

/** The desktop app's URL scheme, and the one link by which a sign-on returns to it. */
export const DEEP_LINK_SCHEME = 'com.hotelposture.app';
export const DEEP_LINK = `${DEEP_LINK_SCHEME}:/sign/in`;

/** In a browser, a sign-on that failed returns to the sign-in screen with its problem's code in this parameter. */
export const SIGN_ON_PROBLEM_PARAMETER = 'sso_problem';

/** Where a browser begins. With `aside`, it is in a tab of its own, beside a locked page that must not be left. */
export const SIGN_ON_START_PATH = '/sso/start';

const urlSafe = z.string().regex(/^[\w.~-]+$/, 'may hold only letters, digits and - . _ ~');

/** What a desktop app sends to have the sign-on handed back to it. */
export const handOff = z.object({
  state: urlSafe.max(256),
  /** The SHA-256 of the app's verifier, in base64url. */
  challenge: urlSafe.length(43),
});
export type HandOff = z.output<typeof handOff>;

export const beginSingleSignOn = defineCall({
  method: 'POST',
  path: '/sign/sso',
  summary:
    'The address at which a single sign-on begins. With `state` and `challenge` it ends in a link to the desktop app; without, in a session cookie',
  permission: 'public',
  scope: 'shared',
  body: handOff
    .partial()
    .extend({ language: language.optional() })
    .refine(({ state, challenge }) => !state === !challenge, '`state` and `challenge` go together')
    .nullish(),
  answer: z.object({ url: z.string() }),
});

export const exchangeSignOnCode = defineCall({
  method: 'POST',
  path: '/sign/sso/exchange',
  summary: "Trade the one-time code from the desktop app's link for a token",
  permission: 'public',
  scope: 'shared',
  body: z.object({ code: z.string().max(256), verifier: z.string().max(256) }),
  answer: session,
});
