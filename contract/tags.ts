import { z } from 'zod';
import { isWrite, type Call } from './call.ts';
import { requiredText } from './fields.ts';

export const LONGEST_TAG_NAME = 40;
export const LONGEST_TAG_VALUE = 80;
export const MOST_TAGS = 20;

/** A hotel's tags: one value for each name. */
export type Tags = Record<string, string>;

/** How a filter or a right names a tag. The name holds no colon. */
export const formatTag = (name: string, value: string) => `${name}:${value}`;

export function parseTag(tag: string) {
  const colon = tag.indexOf(':');
  return { name: tag.slice(0, colon).trim(), value: tag.slice(colon + 1).trim() };
}

const ACCENTS_AND_APOSTROPHES = /[\u0300-\u036F'`’‘ʼ´]/g;

/** Two spellings of a name or a tag are the same if their keys are. In SQL it is `fold`. */
export const tagKey = (text: string) =>
  text.normalize('NFD').replaceAll(ACCENTS_AND_APOSTROPHES, '').toLowerCase();

export const tag = requiredText(LONGEST_TAG_NAME + 1 + LONGEST_TAG_VALUE).regex(
  /^[^:]+:.+$/,
  'must be a name and a value, such as Region:Iberia',
);

/** `tag` may be repeated, and a hotel must then have them all. */
export const tagQuery = z.object({
  tag: z
    .preprocess<unknown, z.ZodArray<typeof tag>, string>(
      (given) => [given].flat().filter(Boolean),
      z.array(tag).max(MOST_TAGS),
    )
    .optional(),
});

/** Every read of several hotels takes `tag`, without naming it in its query. */
export const isNarrowedByTag = (call: Call) =>
  !isWrite(call) && (call.scope === 'hotels' || call.scope === 'hotels-and-unlinked');
