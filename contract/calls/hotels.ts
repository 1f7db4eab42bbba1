import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { day, instant, listQuery, requiredText } from '../fields.ts';
import { LONGEST_TAG_NAME } from '../tags.ts';
import { HOTEL_STATUSES } from './properties.ts';

/** The spans, in days, over which a score's change is given. */
export const CHANGE_SPANS = [7, 30, 90] as const;
export const SPARKLINE_DAYS = 30;

/**
 * `missing` is expected and never arrived, `unused` neither expected nor there. `paused` is old data at a hotel that
 * is not open, where nothing goes stale.
 */
export const SOURCE_STATES = ['fresh', 'stale', 'paused', 'missing', 'unused'] as const;
export type SourceState = (typeof SOURCE_STATES)[number];

const sourceFreshness = z.object({
  source: sourceId,
  state: z.enum(SOURCE_STATES),
  arrived_at: instant.nullable(),
});
export type SourceFreshness = z.output<typeof sourceFreshness>;

const listedHotel = z.object({
  pid: z.number(),
  code: z.string(),
  name: z.string(),
  status: z.enum(HOTEL_STATUSES),
  is_visible: z.boolean(),
  tags: z.record(z.string(), z.string()),
  /** Today's score. Null for a hotel that has none. */
  overall: z.number().nullable(),
  provisional: z.boolean(),
});
export type ListedHotel = z.output<typeof listedHotel>;

const hotelRow = listedHotel.extend({
  coverage: z.number().nullable(),
  /** The ceiling on its score. Null when there is none. */
  cap: z.number().nullable(),
  /** In points. Null without a score on both days. */
  change_7: z.number().nullable(),
  change_30: z.number().nullable(),
  change_90: z.number().nullable(),
  /** The last 30 days' scores to one decimal, oldest first, with null for a day that has no record. */
  sparkline: z.array(z.number().nullable()),
  urgent: z.number(),
  overdue: z.number(),
  sources: z.array(sourceFreshness),
  /** Live agents. Null with no agent data. */
  agents: z.number().nullable(),
  expected_machines: z.number().nullable(),
  /** The whole group's open and visible hotels that have a score and the same value of the tag in `peers_by`. */
  peers: z.object({ value: z.string(), median: z.number(), hotels: z.number() }).nullable(),
});
export type HotelRow = z.output<typeof hotelRow>;

export const lacksAgents = ({ agents, expected_machines }: Pick<HotelRow, 'agents' | 'expected_machines'>) =>
  (agents ?? 0) < (expected_machines ?? 0);

export const BLIND_SPOTS = ['score', 'source', 'agents'] as const;
export type BlindSpot = (typeof BLIND_SPOTS)[number];

/** The screen keeps these in its address, under the same names. */
export const hotelFilters = z.object({
  /** By default, all but the sold ones. */
  status: z.enum([...HOTEL_STATUSES, 'all']).optional(),
  /** Only the open hotels with no score, those with a score but not an expected source, or those short of agents. */
  lacks: z.enum(BLIND_SPOTS).optional(),
});

const counts = {
  /** The day of the scores: today, but for the moment after midnight before its records are written. */
  day,
  /** How many of the matching hotels have a score. */
  scored: z.number(),
  total: z.number(),
  /** The same among those that are open and visible, as the dashboard counts. */
  counted: z.object({ scored: z.number(), total: z.number() }),
};

const hotelList = listQuery(
  'name',
  'worst',
  'status',
  'tags',
  'overall',
  'coverage',
  'change_7',
  'change_30',
  'change_90',
  'cap',
  'urgent',
  'overdue',
  'sources',
  'agents',
  'peers',
);

export const listHotels = defineCall({
  method: 'GET',
  path: '/hotels',
  summary: "How each of the caller's hotels stands, scored or not, searched by name, code or tag",
  permission: 'scores.read',
  scope: 'hotels',
  query: hotelList.extend({ ...hotelFilters.shape, peers_by: requiredText(LONGEST_TAG_NAME).optional() }),
  answer: z.object({ hotels: z.array(hotelRow), ...counts }),
});

const heatCell = z.object({
  /** The share of the category's points that the hotel keeps, from 0 to 100. */
  score: z.number().nullable(),
  /** Its source's, or `not_measured` where the source has data but none for this category. */
  state: z.enum([...SOURCE_STATES, 'not_measured']),
});
export type HeatCell = z.output<typeof heatCell>;

const heatCategory = z.object({
  source: sourceId,
  category: z.string(),
  /** Only a manual group has a name of its own. */
  name: z.string().optional(),
  /** Over the matching hotels that are open and visible, and have a score in it. */
  mean: z.number().nullable(),
  /** How many those are, and at how many of them the source is stale. */
  hotels: z.number(),
  stale: z.number(),
});
export type HeatCategory = z.output<typeof heatCategory>;

/** Its `cells` are in the order of `categories`. */
const heatRow = listedHotel.extend({ urgent: z.number(), cells: z.array(heatCell) });
export type HeatRow = z.output<typeof heatRow>;

export const getHeatMap = defineCall({
  method: 'GET',
  path: '/hotels/heat-map',
  summary: "The same hotels' scores in each category that counts, with each category's mean",
  permission: 'scores.read',
  scope: 'hotels',
  query: hotelList.omit({ sort: true }).extend({
    ...hotelFilters.shape,
    /** `name` (the default), `overall`, or a category as `source:category`. A leading `-` reverses it. */
    sort: requiredText(200).optional(),
  }),
  answer: z.object({
    categories: z.array(heatCategory),
    /** Of the overall scores, over the hotels that a category's mean takes. */
    mean: z.number().nullable(),
    hotels: z.array(heatRow),
    ...counts,
  }),
});
