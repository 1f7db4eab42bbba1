import { z } from 'zod';
import { defineCall } from '../call.ts';
import { day } from '../fields.ts';
import { tagQuery } from '../tags.ts';

/** In the order of the ranks that win them. */
export const MEDALS = ['gold', 'silver', 'bronze'] as const;
export type MedalKind = (typeof MEDALS)[number];

export const medalCounts = z.object({ gold: z.number(), silver: z.number(), bronze: z.number() });
export type MedalCounts = z.output<typeof medalCounts>;

const year = z.coerce.number<number>().int().min(1970).max(9998);
const month = z.coerce.number<number>().int().min(1).max(12);

/** A year, one month of it, or all time if neither is given. */
export const monthFilter = z
  .object({ year: year.optional(), month: month.optional() })
  .refine((filter) => filter.month === undefined || filter.year !== undefined, {
    path: ['year'],
    message: 'is required with month',
  });
export type MonthFilter = z.output<typeof monthFilter>;

/** By a hotel's mean number of live agents over the period: under 25, 25 to 99, and 100 or more. */
export const HOTEL_SIZES = ['small', 'medium', 'large'] as const;
export type HotelSize = (typeof HOTEL_SIZES)[number];

export const leaderboardRow = z.object({
  property_name: z.string(),
  /** The mean of its overall scores, over the period's days on which it counted. */
  metric_overall_score: z.number(),
  metric_rank: z.number().optional(),
  /** In percent of the previous period's score; 0 without one. */
  metric_evolution: z.number(),
  metric_gold_medal: z.number(),
  metric_silver_medal: z.number(),
  metric_bronze_medal: z.number(),
  /** The three kinds of medal together. */
  metric_rewards: z.number(),
  pid: z.number().optional(),
  image: z.string().nullish(),
  provisional: z.boolean().optional(),
  /** False when there is no earlier score to compare with. */
  has_evolution: z.boolean().optional(),
  /** Only in a month that has several leagues. */
  league: z.number().optional(),
  /** Its place in that league. Only in a shortened list, where it cannot be counted. */
  league_place: z.object({ rank: z.number(), out_of: z.number() }).optional(),
});
export type LeaderboardRow = z.output<typeof leaderboardRow>;

/** How many of its rows the dashboard shows, and a manager who sees only the leaders. */
export const LEADERS = 3;

export const getLeaderboard = defineCall({
  method: 'GET',
  path: '/leaderboard',
  summary: 'The hotels that counted in a month or a year, best first. By default, this month',
  permission: 'scores.read',
  scope: 'shared',
  query: monthFilter.safeExtend({ size: z.enum(HOTEL_SIZES).optional(), ...tagQuery.shape }),
  answer: z.object({
    leaderboard: z.array(leaderboardRow),
    /** How many hotels are ranked. Only if the list is shortened to the leaders and the caller's own hotels. */
    out_of: z.number().optional(),
  }),
});

const settings = z.object({
  /** Whether managers see only the leaders and their own hotels. */
  leaders_only: z.boolean(),
});
export type LeaderboardSettings = z.output<typeof settings>;

export const getLeaderboardSettings = defineCall({
  method: 'GET',
  path: '/leaderboard/settings',
  summary: 'Whether managers see only the leaders and their own rank',
  permission: 'scores.read',
  scope: 'shared',
  answer: settings,
});

export const updateLeaderboardSettings = defineCall({
  method: 'PUT',
  path: '/leaderboard/settings',
  summary: 'Show managers only the leaders and their own rank, or every hotel',
  permission: 'settings.edit',
  scope: 'group',
  body: settings,
  answer: settings,
});

export const topEntry = z.object({
  pid: z.number(),
  name: z.string(),
  image: z.string().nullable(),
  /** The mean of the last seven days' overall scores. */
  score: z.number(),
  /** In points, from the day before to the newest day. */
  change: z.number(),
  provisional: z.boolean().optional(),
});
export type TopEntry = z.output<typeof topEntry>;

export const listTopOfWeek = defineCall({
  method: 'GET',
  path: '/dashboard/top/properties/weeks',
  summary: 'The ten best visible and open hotels of the last seven days, best first',
  permission: 'scores.read',
  scope: 'shared',
  query: tagQuery,
  answer: z.object({ top7days: z.array(topEntry).optional() }),
});

/** `day` is the Sunday that ended the week. A medal that was won in the whole group has no `league`. */
const award = z.object({
  day,
  medal: z.enum(MEDALS),
  league: z.number().nullable(),
  pid: z.number(),
  name: z.string(),
});
export type Award = z.output<typeof award>;

export const listMedals = defineCall({
  method: 'GET',
  path: '/leaderboard/medals',
  summary: 'The weekly medals, newest first',
  permission: 'scores.read',
  scope: 'shared',
  query: monthFilter.safeExtend(tagQuery.shape),
  answer: z.object({ medals: z.array(award) }),
});
