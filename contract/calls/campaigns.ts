import { z } from 'zod';
import { defineCall } from '../call.ts';
import { sourceId } from '../catalogue/index.ts';
import { LARGEST_BONUS } from '../catalogue/quests.ts';
import { withExpected } from '../edits.ts';
import { day, instant, listQuery, pid, pidParams, requiredText, text } from '../fields.ts';
import { viewQuery } from './finding-views.ts';
import { findingFilters, listFindings } from './findings.ts';
import { LONGEST_TASK_TEXT, TASK_STATUSES } from './tasks.ts';

export const LONGEST_CAMPAIGN_NAME = 120;
export const LONGEST_CAMPAIGN_DAYS = 365;
export const MOST_HOTELS_IN_CAMPAIGN = 500;
export const MOST_FINDINGS_IN_CAMPAIGN = 20_000;

/** Why a finding that matches is not taken. One that has several reasons counts under the first. */
export const OMISSIONS = ['assigned', 'not_fixable', 'accepted', 'unseen'] as const;
export type Omission = (typeof OMISSIONS)[number];

/** Each finding is in one of these. `went_away` closed with no work done, such as with a retired machine. */
const tally = z.object({ open: z.number(), fixed: z.number(), went_away: z.number(), cancelled: z.number() });
export type Tally = z.output<typeof tally>;

const standing = z.object({
  counts: tally.extend({ total: z.number() }),
  /** How many more findings are open than the line allows today. */
  behind_by: z.number(),
  promised_points: z.number(),
  done_points: z.number(),
});

/** Every figure, and the status, is that of the caller's hotels. */
const campaignSummary = standing.extend({
  pid: z.number(),
  name: z.string(),
  note: z.string(),
  /** The query string of the Findings screen that it was started from. */
  query: z.string(),
  status: z.enum(TASK_STATUSES),
  started_on: day,
  due_on: day,
  ended_at: instant.nullable(),
  created_by_name: z.string(),
  bonus: z.object({ quest_pid: z.number(), score: z.number() }).nullable(),
  hotel_counts: z.object({
    total: z.number(),
    open: z.number(),
    behind: z.number(),
    overdue: z.number(),
    stale: z.number(),
  }),
  /** Whether it is also at hotels beyond those shown. Changing it takes them all. */
  has_other_hotels: z.boolean(),
});
export type CampaignSummary = z.output<typeof campaignSummary>;

const campaignHotel = standing.extend({
  pid: z.number(),
  name: z.string(),
  task_pid: z.number(),
  status: z.enum(TASK_STATUSES),
  assignee_name: z.string(),
  /** Its task's, which may have been moved alone. */
  due_on: day.nullable(),
  is_overdue: z.boolean(),
  has_earned_bonus: z.boolean(),
  /** Its open findings' sources that are stale. Nothing of theirs closes until they deliver. */
  stale_sources: z.array(sourceId),
});
export type CampaignHotel = z.output<typeof campaignHotel>;

const burnDownDay = z.object({
  day,
  /** The straight line from all findings on the first day to none on the deadline. */
  line: z.number(),
  /** At the end of that day, or now. Null for a day to come, and after the campaign's end. */
  counts: tally.nullable(),
});
export type BurnDownDay = z.output<typeof burnDownDay>;

const campaign = campaignSummary.extend({
  burn_down: z.array(burnDownDay),
  /** The furthest behind first. */
  hotels: z.array(campaignHotel),
});
export type Campaign = z.output<typeof campaign>;

const answer = z.object({ campaign });

export const listCampaigns = defineCall({
  method: 'GET',
  path: '/campaigns',
  summary: "The campaigns at the caller's hotels: the open ones by deadline, then those that ended last",
  permission: 'scores.read',
  scope: 'hotels',
  query: listQuery('due_on', 'started_on', 'name'),
  answer: z.object({ campaigns: z.array(campaignSummary), total: z.number() }),
});

export const getCampaign = defineCall({
  method: 'GET',
  path: '/campaigns/:pid',
  summary: "A campaign at the caller's hotels, with its burn-down and who is behind",
  permission: 'scores.read',
  scope: 'hotels',
  params: pidParams,
  answer,
});

const previewHotel = z.object({
  pid: z.number(),
  name: z.string(),
  findings: z.number(),
  /** Who gets its task by default: its own manager, or else the caller. */
  assignee: z.number(),
  assignee_name: z.string(),
  has_manager: z.boolean(),
});
export type PreviewHotel = z.output<typeof previewHotel>;

export const previewCampaign = defineCall({
  method: 'GET',
  path: '/campaigns/preview',
  summary: 'What a campaign on these findings would assign, to whom, and what it would leave out',
  permission: 'tasks.assign',
  scope: 'hotels',
  query: findingFilters.extend({ search: listFindings.query.shape.search }),
  answer: z.object({
    findings: z.number(),
    hotels: z.array(previewHotel),
    left_out: z.record(z.enum(OMISSIONS), z.number()),
  }),
});

const terms = z.object({ name: requiredText(LONGEST_CAMPAIGN_NAME), due_on: day });

const campaignFields = terms.extend({
  /** As in a saved view, such as `application=Java&tag=Region:Iberia`. Empty for every open finding. */
  query: viewQuery,
  note: text(LONGEST_TASK_TEXT).optional(),
  /** The points of a quest for each hotel that fixes its findings in time. It needs the right to edit quests. */
  bonus: z.number().positive().max(LARGEST_BONUS).nullish(),
  /** For the hotels where the default will not do. */
  assignees: z
    .array(z.object({ propertyPid: pid, assignee: pid }))
    .max(MOST_HOTELS_IN_CAMPAIGN)
    .optional(),
});
export type CampaignFields = z.output<typeof campaignFields>;

export const createCampaign = defineCall({
  method: 'POST',
  path: '/campaigns',
  summary: 'Makes one task for each hotel from the open findings of a filter, all or nothing',
  permission: 'tasks.assign',
  scope: 'hotels',
  body: campaignFields,
  answer,
});

const campaignEdit = withExpected(terms.partial());
export type CampaignEdit = z.output<typeof campaignEdit>;

export const updateCampaign = defineCall({
  method: 'PATCH',
  path: '/campaigns/:pid',
  summary: "Renames an open campaign or moves its deadline, and with it its open tasks' due day",
  permission: 'tasks.assign',
  scope: 'hotels',
  params: pidParams,
  body: campaignEdit,
  answer,
});

export const cancelCampaign = defineCall({
  method: 'POST',
  path: '/campaigns/:pid/cancel',
  summary: 'Cancels all of its open tasks. A bonus that was earned stays',
  permission: 'tasks.assign',
  scope: 'hotels',
  params: pidParams,
  answer,
});
