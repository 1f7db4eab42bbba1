import { z } from 'zod';
import { isWrite, type Call } from './call.ts';
import { requiredText } from './fields.ts';
import { compareNames } from './names.ts';

export const LONGEST_TAG_NAME = 40;
export const LONGEST_TAG_VALUE = 80;
export const MOST_TAGS = 20;
const MOST_TAG_RIGHTS = 100;

/** A hotel's tags: one value for each name. */
export type Tags = Record<string, string>;

/** How a filter or a right names a tag. The name holds no colon. */
export const formatTag = (name: string, value: string) => `${name}:${value}`;

export function parseTag(tag: string) {
  const colon = tag.indexOf(':');
  return { name: tag.slice(0, colon).trim(), value: tag.slice(colon + 1).trim() };
}

/** Such as `['Brand:Harbour', 'Region:Iberia']`. */
export const tagList = (tags: Tags = {}) =>
  Object.entries(tags)
    .map(([name, value]) => formatTag(name, value))
    .toSorted(compareNames);

/** Why trimmed text cannot be part of a tag, as a problem's code and values. */
export interface TagFault {
  code: string;
  values: Record<string, string | number>;
}

export function tagNameFault(name: string): TagFault | undefined {
  if (name === '') return { code: 'tag_needs_name', values: {} };
  if (name.length > LONGEST_TAG_NAME)
    return { code: 'tag_name_too_long', values: { most: LONGEST_TAG_NAME } };
  if (name.includes(':')) return { code: 'tag_name_has_colon', values: { name } };
  // JSON parsers refuse or drop this key, so such a tag could not be read back.
  if (name === '__proto__') return { code: 'tag_name_reserved', values: { name } };
  return undefined;
}

export function tagValueFault(name: string, value: string): TagFault | undefined {
  if (value === '') return { code: 'tag_needs_value', values: { name } };
  if (value.length > LONGEST_TAG_VALUE)
    return { code: 'tag_value_too_long', values: { name, most: LONGEST_TAG_VALUE } };
  return undefined;
}

const ACCENTS_AND_APOSTROPHES = /[\u0300-\u036F'`’‘ʼ´]/g;
/** Letters that Unicode does not split into a plain one and a mark. */
const PLAIN_LETTERS: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ı: 'i' };

/** Two spellings of a name or a tag are the same if their keys are. It must agree with SQL's `fold`, which gives rights. */
export const tagKey = (text: string) =>
  text
    .normalize('NFD')
    .replaceAll(ACCENTS_AND_APOSTROPHES, '')
    .toLowerCase()
    .replaceAll(/[łøđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);

export const tag = requiredText(LONGEST_TAG_NAME + 1 + LONGEST_TAG_VALUE).regex(
  /^[^:]+:.+$/,
  'must be a name and a value, such as Region:Iberia',
);

export const tagRights = z.array(tag).max(MOST_TAG_RIGHTS);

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
