import { z } from 'zod';
import { defineCall } from '../call.ts';
import { instant, nothing, pid, pidParams, requiredText } from '../fields.ts';

const tokenRecord = z.object({
  pid: z.number(),
  /** A `session` is a signed-in device; an `api` token is made for a script. */
  kind: z.enum(['session', 'api']),
  name: z.string(),
  read_only: z.boolean(),
  /** The own source that it imports into, if that is all it can do. */
  push_source: z.object({ pid: z.number(), name: z.string() }).optional(),
  /** Whether it is the one making this call. */
  is_current: z.boolean(),
  created_at: instant,
  last_used_at: instant.nullable(),
  expires_at: instant,
});
export type TokenRecord = z.output<typeof tokenRecord>;

export const LONGEST_TOKEN_LIFE_DAYS = 730;

export const listTokens = defineCall({
  method: 'GET',
  path: '/account/tokens',
  summary: "The caller's signed-in devices and API tokens",
  permission: 'account.edit',
  scope: 'self',
  answer: z.object({ tokens: z.array(tokenRecord) }),
});

export const createToken = defineCall({
  method: 'POST',
  path: '/account/tokens',
  summary:
    "Make an API token with the caller's rights, or one that can only push to an own source. Its value is given this once",
  permission: 'account.edit',
  scope: 'self',
  body: z.object({
    name: requiredText(100),
    expires_in_days: z.number().int().min(1).max(LONGEST_TOKEN_LIFE_DAYS).default(90),
    read_only: z.boolean().default(false),
    /** An own source's pid. The token can import into it, and do nothing else. */
    push_source: pid.optional(),
  }),
  answer: z.object({ token: z.string(), record: tokenRecord }),
});

export const revokeToken = defineCall({
  method: 'DELETE',
  path: '/account/tokens/:pid',
  summary: "Revoke one of the caller's tokens, or sign one of their devices out",
  permission: 'account.edit',
  scope: 'self',
  params: pidParams,
  answer: nothing,
});
