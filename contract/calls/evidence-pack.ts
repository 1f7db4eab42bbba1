import { z } from 'zod';
import { defineCall, type BodyOf } from '../call.ts';
import { day, language, pid } from '../fields.ts';
import { tag } from '../tags.ts';

const MOST_CHOSEN_HOTELS = 5000;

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
    /** Narrows the caller's hotels, as in the query. */
    tag: tag.nullish(),
    /** Narrows them further. An empty list, like none, narrows nothing. */
    propertyPids: z.array(pid).max(MOST_CHOSEN_HOTELS).nullish(),
    /** Of the index alone. The caller's own unless given. */
    language: language.optional(),
  }),
  answer: 'file',
});
export type PackRequest = BodyOf<typeof downloadPack>;

export const packFileName = ({ from, to }: { from: string; to: string }) => `evidence-${from}-to-${to}.zip`;
