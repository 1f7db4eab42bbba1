import { z } from 'zod';
import { defineCall } from '../call.ts';
import { BUILT_IN_SOURCES } from '../catalogue/index.ts';

export const listNotices = defineCall({
  method: 'GET',
  path: '/dashboard/notices',
  summary: 'The display text and external link of each source that has a text',
  permission: 'scores.read',
  scope: 'shared',
  answer: z.object({
    notices: z.array(
      z.object({ source: z.enum(BUILT_IN_SOURCES), text: z.string(), url: z.string().nullable() }),
    ),
  }),
});
