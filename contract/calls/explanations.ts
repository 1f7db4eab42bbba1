import { z } from 'zod';
import { defineCall } from '../call.ts';
import { AXES, sourceId as source } from '../catalogue/index.ts';
import { day, instant, pidParams } from '../fields.ts';
import { sourceCategory } from './dashboard.ts';
import { weightNote } from './weight-history.ts';

export const SCORE_NAMES = [...AXES, 'overall'] as const;
export type ScoreName = (typeof SCORE_NAMES)[number];

/** What a level came from, such as 6 of 40 agents. */
const figures = z.object({
  count: z.number(),
  of: z.number(),
  /** Where `count` is a sum of faded events: how many events there were. */
  events: z.number().optional(),
  /** For a manual group that is off because its validity ran out. */
  is_expired: z.boolean().optional(),
});
export type Figures = z.output<typeof figures>;

/** Each hotel's part of the points of one line of the mean, largest first. */
const hotelParts = z.array(z.object({ pid: z.number(), name: z.string(), points: z.number() }));
export type HotelPart = z.output<typeof hotelParts>[number];

/** A line of the group's explanation lists the hotels behind it, or in a brief one only counts them. */
const behind = { hotels: hotelParts.optional(), hotel_count: z.number().optional() };

export const loss = z.object({
  source,
  criterion: z.string(),
  /** The points lost, as a positive number. */
  points: z.number(),
  /** A manual group's name. */
  name: z.string().optional(),
  figures: figures.optional(),
  ...behind,
});
export type Loss = z.output<typeof loss>;

const REASON_KINDS = [
  'weights',
  'groups',
  'source_added',
  'source_lost',
  'criterion_added',
  'found',
  'closed',
  'ageing',
  'size',
  'traffic',
  'toggle',
  'expired',
  'not_applicable',
  'applicable',
  'bonus',
  'cap',
  'hotels',
] as const;
export type ReasonKind = (typeof REASON_KINDS)[number];

export const reason = z.object({
  kind: z.enum(REASON_KINDS),
  /** Negative when it lowered the score. */
  points: z.number(),
  source: source.optional(),
  criterion: z.string().optional(),
  /** The decision on a false positive that is behind a `closed` or a `found`. */
  false_positive: z.enum(['upheld', 'revoked']).optional(),
  /** The one category that a source began or ceased to measure, or the manual group that began or ceased to apply. */
  category: z.string().optional(),
  /** The name of a manual group, or the names of those that were added or removed. */
  name: z.string().optional(),
  figures: z.object({ before: figures, after: figures }).optional(),
  /** The bonus, the cap or the number of hotels, on each of the two days. */
  values: z.object({ before: z.number(), after: z.number() }).optional(),
  ...behind,
});
export type Reason = z.output<typeof reason>;

const explanation = z.object({
  /** The day that is explained: the last with a record, up to `to`. Null when there is none. */
  day: day.nullable(),
  /** 100, less all losses, plus `bonus`, less `capped`. Null when nothing measures it. */
  score: z.number().nullable(),
  /** Largest first. */
  losses: z.array(loss),
  bonus: z.number(),
  /** The points that the cap takes. */
  capped: z.number(),
  /** Null for the group, whose hotels each have their own. */
  cap: z.number().nullable(),
  coverage: z.number().nullable(),
  provisional: z.boolean(),
  /** The sources with data. For the group: the oldest arrival, and whether it is stale at any hotel. */
  sources: z.array(
    z.object({
      source,
      arrived_at: instant,
      stale: z.boolean(),
      /** It has no part in this score, so that it lost no points says nothing. */
      is_weightless: z.literal(true).optional(),
    }),
  ),
  /** The categories that their vendor did not measure; for the group, at any hotel. */
  not_measured: z.array(sourceCategory).optional(),
  /** The record that `changes` start from: the last up to `from`, or else the first. Null with no earlier score. */
  from: z.object({ day, score: z.number() }).nullable(),
  /** They add up to `score` less `from.score`, and come in the order in which the inputs were swapped. */
  changes: z.array(reason),
  /** The edits of weights between the two days that moved these hotels, oldest first. */
  weight_changes: z.array(weightNote).optional(),
});
export type Explanation = z.output<typeof explanation>;

const explanationQuery = z.object({
  /** By default, the day before the one that is explained. */
  from: day.optional(),
  /** By default, today. */
  to: day.optional(),
  score: z.enum(SCORE_NAMES).optional(),
});
export type ExplanationQuery = z.output<typeof explanationQuery>;

export const getHotelExplanation = defineCall({
  method: 'GET',
  path: '/dashboard/:pid/explanation',
  summary: "Where one hotel's points went, and why its score moved between two days",
  permission: 'scores.read',
  scope: 'hotel',
  params: pidParams,
  query: explanationQuery,
  answer: explanation,
});

export const getGroupExplanation = defineCall({
  method: 'GET',
  path: '/dashboard/explanation',
  summary: "The same for the mean over the caller's visible hotels",
  permission: 'scores.read',
  scope: 'hotels',
  query: explanationQuery.extend({ brief: z.stringbool().optional() }),
  answer: explanation,
});

/** The fields that tell the lines of a mean apart. A loss has no `kind`. */
const lineName = reason
  .pick({ kind: true, source: true, criterion: true, category: true, false_positive: true })
  .partial();
export type LineName = z.output<typeof lineName>;

export const listExplainedHotels = defineCall({
  method: 'GET',
  path: '/dashboard/explanation/hotels',
  summary: "The hotels behind one line of the group's explanation",
  permission: 'scores.read',
  scope: 'hotels',
  query: explanationQuery.extend(lineName.shape),
  answer: z.object({ hotels: hotelParts }),
});
