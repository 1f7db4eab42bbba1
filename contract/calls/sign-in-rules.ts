import { z } from 'zod';
import { defineCall } from '../call.ts';

export const getSignInRules = defineCall({
  method: 'GET',
  path: '/sign-in-rules',
  summary: "The rules for signing in that the server's settings put in force. No call can change them",
  permission: 'settings.read',
  scope: 'shared',
  answer: z.object({
    sso_only: z.boolean(),
    idle_minutes: z.number().nullable(),
    session_hours: z.number(),
    tokens_need_session: z.boolean(),
  }),
});
