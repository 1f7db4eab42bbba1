import { z } from 'zod';
import { defineCall } from '../call.ts';
import { day, language, pid } from '../fields.ts';
import { MOST_TAGS, tag } from '../tags.ts';

const MOST_CHOSEN_HOTELS = 5000;

/** A list, or one item by itself. Null and empty text are no item. */
const oneOrMore = <Item extends z.ZodType>(item: Item, most: number) =>
  z
    .preprocess<unknown, z.ZodArray<Item>, z.input<Item> | z.input<Item>[] | null>(
      (given) => (given === null || given === '' ? [] : [given].flat()),
      z.array(item).max(most),
    )
    .optional();

export const downloadPack = defineCall({
  method: 'POST',
  path: '/evidence/pack',
  summary: "A period's evidence as one zip: an index PDF, CSVs, the attestations' files, and `SHA256SUMS`",
  permission: 'evidence.read',
  scope: 'hotels',
  changesNothing: true,
  body: z.object({
    from: day,
    to: day,
    /** Narrows the caller's hotels, as in the query: one, or several that a hotel must all have. */
    tag: oneOrMore(tag, MOST_TAGS),
    /** Narrows them further. An empty list, like none, narrows nothing. */
    propertyPids: oneOrMore(pid, MOST_CHOSEN_HOTELS),
    /** Of the index alone. The caller's own unless given. */
    language: language.optional(),
  }),
  answer: 'file',
});
export type PackRequest = z.input<typeof downloadPack.body>;

export const packFileName = ({ from, to }: { from: string; to: string }) => `evidence-${from}-to-${to}.zip`;
