import { z } from 'zod';
import { defineCall } from '../call.ts';
import { language, pid } from '../fields.ts';
import { tag } from '../tags.ts';

export const downloadReport = defineCall({
  method: 'POST',
  path: '/dashboard/download/report',
  summary: "A month's report as a PDF: one hotel's, or without `propertyPid` that of the caller's hotels",
  permission: 'scores.read',
  scope: 'hotels',
  changesNothing: true,
  body: z.object({
    year: z.coerce.number<number>().int().min(2000).max(9999),
    month: z.coerce.number<number>().int().min(1).max(12),
    /** Clients that have no hotel chosen send null or an empty text. */
    propertyPid: z.union([z.literal(''), pid]).nullish(),
    /** Narrows the report of several hotels, as in the query. */
    tag: tag.optional(),
    /** The caller's own unless given. */
    language: language.optional(),
  }),
  answer: 'file',
});

/** Leaves room for the month in a name that every file system takes. */
const LONGEST_SUBJECT = 44;

/** A code or a tag, with only what every file system accepts. */
export const fileLabel = (subject: string) =>
  Array.from(subject)
    .slice(0, LONGEST_SUBJECT)
    .join('')
    .replaceAll(/[^\p{L}\p{M}\p{N}_-]+/gu, '_');

/** Such as `report-PAR-2026-06.pdf`. */
export const reportFileName = ({ year, month }: { year: number; month: number }, subject = '') =>
  `${['report', fileLabel(subject), year, String(month).padStart(2, '0')].filter(Boolean).join('-')}.pdf`;
