import { z } from 'zod';
import { defineCall } from '../call.ts';
import { SOURCE_IDS } from '../catalogue/index.ts';
import { day, instant, pidParams } from '../fields.ts';
import { property } from './properties.ts';

/** One day of a hotel, or of the group. Scores are unrounded, and an axis that nothing measures is null. */
export const metric = z.object({
  created_at: instant,
  metric_awareness: z.number().nullable(),
  metric_compliance: z.number().nullable(),
  metric_experience: z.number().nullable(),
  metric_overall_score: z.number(),
  /** Among the visible hotels that day; 0 for a hidden hotel and for the group. */
  metric_rank: z.number(),
  metric_gold_medal: z.number(),
  metric_silver_medal: z.number(),
  metric_bronze_medal: z.number(),
  /** Null for the group. */
  property: z
    .object({ pid: z.number().optional(), name: z.string(), thumbnail: z.string().nullable() })
    .nullable(),
  day: day.optional(),
  /** The share of the expected sources that were fresh, from 0 to 100. */
  coverage: z.number().optional(),
  provisional: z.boolean().optional(),
  stale_sources: z.array(z.enum(SOURCE_IDS)).optional(),
  cap: z.number().optional(),
  bonus: z.number().optional(),
});
export type Metric = z.output<typeof metric>;

const metrics = z.object({ metrics: z.array(metric) });
const recentDays = z.object({ days: z.coerce.number<number>().int().min(1).max(36_500).optional() });

export const listRecentMetrics = defineCall({
  method: 'GET',
  path: '/dashboard',
  summary: 'The last 30 days of every hotel that the caller may see, newest first',
  access: 'signed-in',
  answer: metrics,
});

export const listGroupMetrics = defineCall({
  method: 'GET',
  path: '/dashboard/overallscore',
  summary: "The daily mean over the caller's visible hotels, newest first",
  access: 'signed-in',
  query: recentDays,
  answer: metrics,
});

export const listHotelMetrics = defineCall({
  method: 'GET',
  path: '/dashboard/:pid',
  summary: "One hotel's daily records, newest first",
  access: 'hotel',
  params: pidParams,
  query: recentDays,
  answer: metrics,
});

export const listDashboardProperties = defineCall({
  method: 'GET',
  path: '/dashboard/properties/list',
  summary: 'The hotels that the caller can choose on the dashboard, by name',
  access: 'signed-in',
  answer: z.object({ properties: z.array(property) }),
});
