import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { day, instant, pidParams } from '../fields.ts';
import { leaderboardRow, medalCounts, monthFilter, topEntry } from './leaderboard.ts';
import { listProperties } from './properties.ts';

export const sourceCategory = z.object({ source: sourceId, category: z.string() });
export type SourceCategory = z.output<typeof sourceCategory>;

/** Of the `total` hotels that count on a day, being visible and open, how many have a score. */
const census = z.object({ scored: z.number(), total: z.number() });
export type Census = z.output<typeof census>;

/** One day of a hotel, or of the group. Scores are unrounded, and an axis that nothing measures is null. */
const metric = z.object({
  created_at: instant,
  metric_awareness: z.number().nullable(),
  metric_compliance: z.number().nullable(),
  metric_experience: z.number().nullable(),
  metric_overall_score: z.number(),
  /** Among the hotels that counted that day; 0 for a hidden or closed hotel and for the group. */
  metric_rank: z.number(),
  metric_gold_medal: z.number(),
  metric_silver_medal: z.number(),
  metric_bronze_medal: z.number(),
  /** Null for the group. */
  property: z
    .object({ pid: z.number().optional(), name: z.string(), thumbnail: z.string().nullable() })
    .nullable(),
  day: day.optional(),
  /** The share of the expected sources that were fresh, from 0 to 100. In the group's, an unscored hotel has 0. */
  coverage: z.number().optional(),
  provisional: z.boolean().optional(),
  stale_sources: z.array(sourceId).optional(),
  /** The categories that their vendor did not measure. They count for nothing, and lower the coverage. */
  not_measured: z.array(sourceCategory).optional(),
  cap: z.number().optional(),
  bonus: z.number().optional(),
  /** Only for the group. */
  hotels: census.optional(),
});
export type Metric = z.output<typeof metric>;

const metrics = z.object({ metrics: z.array(metric) });
/** `days` keeps the newest so many; `year` and `month` keep one year or month. */
const recentDays = monthFilter.safeExtend({
  days: z.coerce.number<number>().int().min(1).max(36_500).optional(),
});
export type MetricFilter = z.output<typeof recentDays>;

/** How many records a chart shows. */
export const CHART_POINTS = 30;

export const listRecentMetrics = defineCall({
  method: 'GET',
  path: '/dashboard',
  summary: 'The last 30 days of every unsold hotel that the caller may see, newest first',
  permission: 'scores.read',
  scope: 'hotels',
  answer: metrics,
});

export const listGroupMetrics = defineCall({
  method: 'GET',
  path: '/dashboard/overallscore',
  summary: "Each day's mean over those of the caller's hotels that were visible and open on it, newest first",
  permission: 'scores.read',
  scope: 'hotels',
  query: recentDays,
  answer: metrics,
});

export const listHotelMetrics = defineCall({
  method: 'GET',
  path: '/dashboard/:pid',
  summary: "One hotel's daily records, newest first",
  permission: 'scores.read',
  scope: 'hotel',
  params: pidParams,
  query: recentDays,
  answer: metrics,
});

export const listDashboardProperties = defineCall({
  method: 'GET',
  path: '/dashboard/properties/list',
  summary: 'The hotels that the caller can choose on the dashboard, by name',
  permission: 'scores.read',
  scope: 'hotels',
  query: listProperties.query,
  answer: listProperties.answer,
});

const recordedAt = { created_at: instant, day: day.optional() };

const endpointFigures = z.object({
  agents: z.number(),
  threats: z.number(),
  risk: z.number(),
  /** False when applications were not scanned. `risk` is then 0. */
  is_risk_measured: z.boolean().optional(),
  encrypted_disk: z.number(),
  out_of_date: z.number(),
  pending_actions: z.number(),
  ...recordedAt,
});
export type EndpointFigures = z.output<typeof endpointFigures>;

const dnsFigures = z.object({
  requests: z.number(),
  blocked: z.number(),
  phishing: z.number(),
  policy: z.number().nullish(),
  ...recordedAt,
});
export type DnsFigures = z.output<typeof dnsFigures>;

export const getDetails = defineCall({
  method: 'GET',
  path: '/dashboard/details/:code',
  summary: "The endpoint and DNS figures behind each of a hotel's daily records, newest first",
  permission: 'scores.read',
  scope: 'hotel',
  params: z.object({ code: z.string() }),
  query: monthFilter,
  answer: z.object({
    details: z.object({ scoresSentinelOne: z.array(endpointFigures), scoresDnsFilter: z.array(dnsFigures) }),
  }),
});

/** One hotel's rank and results, over all its records. */
const standing = z.object({
  /** Its last rank; null if it never had one. */
  rank: z.number().nullable(),
  score: z.number(),
  /** In points, against its last record of the month before; null without one. */
  change: z.number().nullable(),
  medals: medalCounts,
});
export type HotelStanding = z.output<typeof standing>;

const summary = z.object({
  metrics: z.array(metric),
  top7days: z.array(topEntry),
  /** Null for the group, and for a hotel without records. */
  standing: standing.nullable(),
  /** The first three of this month's leaderboard; empty for a hotel. */
  leaders: z.array(leaderboardRow),
  /** Whether both lists are the whole group's first three, whatever the tag, since the caller may see no others. */
  leaders_only: z.boolean().optional(),
  /** Only for the group: today's, even if no hotel is scored. */
  hotels: census.optional(),
});
export type Summary = z.output<typeof summary>;

export const getGroupSummary = defineCall({
  method: 'GET',
  path: '/dashboard/summary',
  summary: "What the dashboard shows of the caller's hotels together, in one small answer",
  permission: 'scores.read',
  scope: 'hotels',
  answer: summary,
});

export const getHotelSummary = defineCall({
  method: 'GET',
  path: '/dashboard/:pid/summary',
  summary: 'What the dashboard shows of one hotel, in one small answer',
  permission: 'scores.read',
  scope: 'hotel',
  params: pidParams,
  answer: summary,
});
