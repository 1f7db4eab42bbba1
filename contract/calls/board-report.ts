import { z } from 'zod';
import { defineCall } from '../call.ts';
import { language, requiredText } from '../fields.ts';
import { LONGEST_TAG_NAME, tag } from '../tags.ts';
import { fileLabel } from './reports.ts';

/** A calendar year, or one quarter of it from 1 to 4. */
export interface YearOrQuarter {
  year: number;
  quarter?: number;
}

export const downloadBoardReport = defineCall({
  method: 'POST',
  path: '/trends/board-report',
  summary: "A quarter's report for the board, or without `quarter` a year's, as a PDF of two pages",
  permission: 'scores.read',
  scope: 'hotels',
  changesNothing: true,
  body: z.object({
    year: z.coerce.number<number>().int().min(2000).max(9999),
    quarter: z.coerce.number<number>().int().min(1).max(4).optional(),
    /** Narrows the report, as in the query. */
    tag: tag.optional(),
    /** The name of the tag whose values stand side by side. By default, the one that best divides the hotels. */
    by: requiredText(LONGEST_TAG_NAME).optional(),
    /** The caller's own unless given. */
    language: language.optional(),
  }),
  answer: 'file',
});

/** Such as `board-report-Region_Iberia-2026-Q2.pdf`. */
export const boardReportFileName = ({ year, quarter }: YearOrQuarter, subject = '') =>
  `${['board-report', fileLabel(subject), year, quarter && `Q${quarter}`].filter(Boolean).join('-')}.pdf`;
