import { z } from 'zod';
import { defineCall } from '../call.ts';
import { BUILT_IN_SOURCES } from '../catalogue/index.ts';

/** In the order in which a new group takes them. */
export const SETUP_STEPS = ['hotels', 'source', 'links', 'expected', 'tags', 'machines', 'people'] as const;
export type SetupStep = (typeof SETUP_STEPS)[number];

export const getSetup = defineCall({
  method: 'GET',
  path: '/setup',
  summary: 'The steps of setting up the group that are done',
  permission: 'settings.edit',
  scope: 'group',
  answer: z.object({
    done: z.array(z.enum(SETUP_STEPS)),
    /** A source that has sites to link, if any has. */
    source_to_link: z.enum(BUILT_IN_SOURCES).nullable(),
  }),
});
