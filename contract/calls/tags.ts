import { z } from 'zod';
import { defineCall } from '../call.ts';

export const listTags = defineCall({
  method: 'GET',
  path: '/tags',
  summary: "The tags of the caller's hotels, by name and value, each with the number of hotels that have it",
  permission: 'scores.read',
  scope: 'hotels',
  answer: z.object({ tags: z.array(z.object({ name: z.string(), value: z.string(), hotels: z.number() })) }),
});
