import {
  formatTag,
  MOST_TAGS,
  parseTag,
  tagKey,
  tagNameFault,
  tagValueFault,
  type Tags,
} from '#contract/tags.ts';
import type { Database } from '#server/platform/database/database.ts';
import { cleanText } from '#server/platform/imports/values.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { tagsOfHotels } from './queries.ts';

export type Speller = ReturnType<typeof createSpeller>;

const tidy = (text: string) => cleanText(text).replaceAll(/\s+/g, ' ');

/** Checks tags, and writes each as it was first written, so that `iberia` does not become a second Iberia. */
function createSpeller(inUse: { name: string; value: string }[]) {
  const spellings = new Map<string, string>();
  function firstSpelling(key: string, spelling: string) {
    const first = spellings.get(tagKey(key)) ?? spelling;
    spellings.set(tagKey(key), first);
    return first;
  }

  function nameOf(given: string) {
    const name = tidy(given);
    const fault = tagNameFault(name);
    if (fault) throw new Refusal(400, fault.code, fault.values);
    return firstSpelling(name, name);
  }

  function entryOf(givenName: string, givenValue: string): [string, string] {
    const [name, value] = [nameOf(givenName), tidy(givenValue)];
    const fault = tagValueFault(name, value);
    if (fault) throw new Refusal(400, fault.code, fault.values);
    return [name, firstSpelling(formatTag(name, value), value)];
  }

  for (const { name, value } of inUse) {
    firstSpelling(name, name);
    firstSpelling(formatTag(name, value), value);
  }

  return {
    /** A tag in one piece, as a right or a quest has it. */
    tag(this: void, given: string): string {
      const { name, value } = parseTag(given);
      return formatTag(...entryOf(name, value));
    },

    /** All of a hotel's tags. */
    tags(given: Tags): Tags {
      if (Object.keys(given).length > MOST_TAGS) throw new Refusal(400, 'too_many_tags', { most: MOST_TAGS });
      const tags = new Map<string, string>();
      for (const [name, value] of Object.entries(given).map((entry) => entryOf(...entry))) {
        if (tags.has(name)) throw new Refusal(400, 'tag_repeated', { name });
        tags.set(name, value);
      }
      return Object.fromEntries(tags);
    },

    /** A hotel's tags with one of them set, or for a null value removed. */
    withTag(tags: Tags, givenName: string, value: string | null): Tags {
      const key = tagKey(nameOf(givenName));
      const entries = Object.entries(tags).filter(([name]) => tagKey(name) !== key);
      if (value !== null) entries.push(entryOf(givenName, value));
      if (entries.length > MOST_TAGS) throw new Refusal(400, 'too_many_tags', { most: MOST_TAGS });
      return Object.fromEntries(entries);
    },
  };
}

/** The hotel that is being edited does not count, so that a tag which only it has can be respelled. */
export async function readSpeller(db: Database, editedHotel?: number): Promise<Speller> {
  const others = editedHotel ? tagsOfHotels(db).where('id', '<>', editedHotel) : tagsOfHotels(db);
  return createSpeller(await others.execute());
}
