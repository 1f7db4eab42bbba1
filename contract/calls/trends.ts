import { z } from 'zod';
import { defineCall } from '../call.ts';
import { withExpected } from '../edits.ts';
import { day, requiredText } from '../fields.ts';
import { LONGEST_TAG_NAME, LONGEST_TAG_VALUE } from '../tags.ts';

export const DEFAULT_TREND_DAYS = 365;
/** Three years, with a leap day. */
export const MOST_TREND_DAYS = 1096;
export const MOST_TREND_SERIES = 60;

export const TREND_STEPS = ['week', 'month'] as const;
export type TrendStep = (typeof TREND_STEPS)[number];

const range = z.object({
  /** By default the range is the 365 days that end with `to`. */
  from: day.optional(),
  /** Today by default, and at the latest. */
  to: day.optional(),
  /** The name of a tag. */
  by: requiredText(LONGEST_TAG_NAME).optional(),
});

const point = z.object({
  day,
  /** The mean of the hotels that counted on that day and had a score. Null if none had. */
  score: z.number().nullable(),
  scored: z.number(),
  counted: z.number(),
  /** The same, of only the hotels that counted and were scored throughout the range. */
  like_for_like: z.number().nullable(),
});
export type TrendPoint = z.output<typeof point>;

const line = z.object({
  /** One for each day of the range. */
  points: z.array(point),
  like_for_like_hotels: z.number(),
});
export type TrendLine = z.output<typeof line>;

/** All but `events` count faults: the findings that somebody can fix. */
const workFigures = z.object({
  /** The first day that they count: later than the stretch's own, if the ledger began within it. */
  from: day,
  opened: z.number(),
  fixed: z.number(),
  /** A fix with no due day is neither on time nor late. */
  fixed_on_time: z.number(),
  fixed_late: z.number(),
  /** From 0 to 1, of the fixes that had a due day. */
  on_time_share: z.number().nullable(),
  /** Of the whole days that the fixed ones lasted. */
  median_days_to_fix: z.number().nullable(),
  /** The findings that opened and can only fade. */
  events: z.number(),
});
export type WorkFigures = z.output<typeof workFigures>;

const work = z.object({
  /** The first day from which the ledger is whole. Figures of earlier days are null, which means not covered. */
  whole_from: day,
  step: z.enum(TREND_STEPS),
  /** Calendar months, or weeks from Monday, cut to the range. */
  stretches: z.array(z.object({ from: day, to: day, figures: workFigures.nullable() })),
  total: workFigures.nullable(),
  /** The faults that were still open at the end of the range, and those of them that were overdue. */
  backlog: z.object({ open: z.number(), overdue: z.number() }).nullable(),
});
export type TrendWork = z.output<typeof work>;

const target = z.number().min(1).max(100).nullable();

export const getTrends = defineCall({
  method: 'GET',
  path: '/trends',
  summary: "The mean score of the caller's hotels on each day, and the findings that were opened and fixed",
  permission: 'scores.read',
  scope: 'hotels',
  query: range.extend({
    /** By default weeks for up to half a year, and months beyond. */
    step: z.enum(TREND_STEPS).optional(),
  }),
  answer: z.object({
    from: day,
    to: day,
    group: line,
    /** With `by`: one for each value of the tag, by name, and last one with a null value for the hotels without it. */
    series: z.array(line.extend({ value: z.string().nullable() })),
    target,
    /** Oldest first. */
    weight_changes: z.array(z.object({ version: z.number(), day, reason: z.string().nullable() })),
    /** The days on which a cap began at some hotels. One that was already in force is marked on the first day. */
    caps: z.array(z.object({ day, hotels: z.number() })),
    work,
  }),
});
export type Trends = z.output<typeof getTrends.answer>;

export const listTrendHotels = defineCall({
  method: 'GET',
  path: '/trends/hotels',
  summary: "The hotels behind a trend's score on a day or a stretch of days, the lowest first",
  permission: 'scores.read',
  scope: 'hotels',
  query: range.extend({
    /** The stretch within the range. By default all of it. */
    first: day.optional(),
    last: day.optional(),
    /** With `by`: the series of that value, or without one that of the hotels that lack the tag. */
    value: requiredText(LONGEST_TAG_VALUE).optional(),
    only: z.enum(['like_for_like', 'newly_capped']).optional(),
  }),
  answer: z.object({
    hotels: z.array(
      z.object({
        pid: z.number(),
        name: z.string(),
        is_sold: z.boolean(),
        /** Its mean over the days on which it counted and had a score. */
        score: z.number().nullable(),
        days_scored: z.number(),
        days_counted: z.number(),
        /** The lowest in the stretch. */
        cap: z.number().nullable(),
      }),
    ),
  }),
});
export type TrendHotel = z.output<typeof listTrendHotels.answer>['hotels'][number];

const trendSettings = z.object({ target });
export type TrendSettings = z.output<typeof trendSettings>;

export const getTrendSettings = defineCall({
  method: 'GET',
  path: '/trends/settings',
  summary: 'The score that the group aims for; null until one is set',
  permission: 'scores.read',
  scope: 'shared',
  answer: trendSettings,
});

export const updateTrendSettings = defineCall({
  method: 'PATCH',
  path: '/trends/settings',
  summary: 'Sets that target, or with null removes it',
  permission: 'settings.edit',
  scope: 'group',
  body: withExpected(trendSettings.partial()),
  answer: trendSettings,
});
