import { z } from 'zod';
import { defineCall } from '../call.ts';
import { monthFilter } from './leaderboard.ts';

export const HOTELS_PER_LEAGUE = 30;

const improver = z.object({
  pid: z.number(),
  name: z.string(),
  /** Its own rise since the last day of the month before. */
  points: z.number(),
});
export type Improver = z.output<typeof improver>;

const league = z.object({
  /** From 1, which has the largest hotels. */
  number: z.number(),
  hotels: z.number(),
  /** Null when none of its hotels has agent data. */
  agents: z.object({ fewest: z.number(), most: z.number() }).nullable(),
  /** Several if they tie, and none if no hotel rose. */
  most_improved: z.array(improver),
});
export type League = z.output<typeof league>;

const setting = z.object({
  /** Whether a group that is large enough is cut into leagues. Otherwise it is one league. */
  by_size: z.boolean(),
});

export const listLeagues = defineCall({
  method: 'GET',
  path: '/leaderboard/leagues',
  summary: "A month's leagues, each with its most improved hotel. By default, this month's",
  permission: 'scores.read',
  scope: 'shared',
  query: monthFilter.refine(({ year, month }) => year === undefined || month !== undefined, {
    path: ['month'],
    message: 'is required with year',
  }),
  answer: setting.extend({ leagues: z.array(league) }),
});

export const switchLeagues = defineCall({
  method: 'PUT',
  path: '/leaderboard/leagues',
  summary: 'Award the medals of the weeks to come by league, or in the whole group',
  permission: 'settings.edit',
  scope: 'group',
  body: setting,
  answer: setting,
});
