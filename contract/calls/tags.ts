import { z } from 'zod';
import { defineCall } from '../call.ts';
import { pid } from '../fields.ts';

export const MOST_TAGGED_AT_ONCE = 10_000;

export const listTags = defineCall({
  method: 'GET',
  path: '/tags',
  summary:
    "The tags of the caller's hotels that are not sold, by name and value, each with the number of hotels that have it",
  permission: 'scores.read',
  scope: 'hotels',
  answer: z.object({ tags: z.array(z.object({ name: z.string(), value: z.string(), hotels: z.number() })) }),
});

export const tagProperties = defineCall({
  method: 'POST',
  path: '/properties/tags',
  summary: 'Set one tag on several hotels, or with a null value remove it. Their other tags stay',
  permission: 'hotels.manage',
  scope: 'group',
  body: z.object({
    pids: z.array(pid).min(1).max(MOST_TAGGED_AT_ONCE),
    name: z.string(),
    value: z.string().nullable(),
  }),
  answer: z.object({ changed: z.number() }),
});
