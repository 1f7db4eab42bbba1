import { z } from 'zod';
import { defineCall } from '../call.ts';

/** Announced by a server with an idle timeout or a shortened session life. */
export const SESSION_LIMITS = 'session-limits';

const sessionTime = z.object({
  user_pid: z.number(),
  /** Not an instant, since the device's clock may be wrong. */
  seconds_left: z.number(),
  /** Activity puts off an end by `idleness`, and not one by `age`. */
  ends_by: z.enum(['idleness', 'age']),
});
export type SessionTime = z.output<typeof sessionTime>;

export const getSessionTime = defineCall({
  method: 'GET',
  path: '/account/session',
  summary: "How long the caller's session has left. Like any read, it does not extend it",
  permission: 'account.edit',
  scope: 'self',
  answer: sessionTime,
});

export const reportActivity = defineCall({
  method: 'POST',
  path: '/account/session/activity',
  summary: 'Say that a person is at work, which restarts the idle timeout',
  permission: 'account.edit',
  scope: 'self',
  answer: sessionTime,
});
