import { z } from 'zod';
import { defineCall } from '../call.ts';
import { email, language, nothing } from '../fields.ts';
import { ROLES } from '../roles.ts';

/** A request that signs in by cookie must carry this header to change anything: no other site can send it. */
export const SAME_ORIGIN_HEADER = 'x-requested-with';

/** A browser asks for an HttpOnly cookie, and then gets no token in the answer. */
const sessionRequest = z.object({ cookie: z.boolean().optional() });
export const session = z.object({ token: z.string().optional() });

export const sendCode = defineCall({
  method: 'POST',
  path: '/sign/code',
  summary: 'Mail a six-digit sign-in code',
  permission: 'public',
  scope: 'shared',
  body: z.object({ email, language: language.optional() }),
  answer: z.object({ sent: z.boolean() }),
});

export const verifyCode = defineCall({
  method: 'POST',
  path: '/sign/verify',
  summary: 'Trade a sign-in code for a token',
  permission: 'public',
  scope: 'shared',
  body: sessionRequest.extend({ email, code: z.coerce.string<string>().trim().max(64) }),
  answer: session,
});

/** The screen that the `admin` command's link opens. */
export const ADMIN_LINK_PATH = '/sign/admin';

export const redeemAdminLink = defineCall({
  method: 'POST',
  path: '/sign/admin',
  summary: 'Trade the one-time code in the link that `hotel-posture admin` prints for a session cookie',
  permission: 'public',
  scope: 'shared',
  body: z.object({ code: z.string().max(256) }),
  answer: nothing,
});

export const signOut = defineCall({
  method: 'POST',
  path: '/sign/out',
  summary: 'Revoke the token that makes this call',
  permission: 'account.edit',
  scope: 'self',
  answer: nothing,
});

export const signInToDemo = defineCall({
  method: 'POST',
  path: '/sign/demo',
  summary: 'Sign in as one of the invented users. Only a demo server has this call',
  permission: 'public',
  scope: 'shared',
  body: sessionRequest.extend({ role: z.enum(ROLES) }),
  answer: session,
});
