import { z } from 'zod';
import { defineCall } from '../call.ts';
import { PROGRESS_UNITS } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';
import { day, instant, listQuery, nothing, pid, pidParams, text, total } from '../fields.ts';
import { tag } from '../tags.ts';
import { ALL_HOTELS } from './users.ts';

export const LARGEST_QUEST_SCORE = 100;
export const LONGEST_QUEST_TITLE = 200;
export const LONGEST_QUEST_DESCRIPTION = 5000;

/** How far a hotel is from a quest's criterion, which is met when `count` equals `goal`. */
const questProgress = z.object({
  unit: z.enum(PROGRESS_UNITS),
  count: z.number(),
  goal: z.number(),
  /** Stale data shows progress, but completes nothing. */
  is_stale: z.boolean(),
});
export type QuestProgress = z.output<typeof questProgress>;

/** Where one hotel stands in one quest. */
const questState = z.object({
  /** Null for a quest with no criterion, and at a hotel with no data for that criterion. */
  progress: questProgress.nullable(),
  done_on: day.nullable(),
  /** The last day that the bonus counts, once the quest has been done. */
  paid_until: day.nullable(),
  /** For a campaign's bonus, the findings of the hotel's task. Once it is missed, only an admin can award it. */
  task: z.object({ open: z.number(), fixed: z.number(), is_missed: z.boolean() }).optional(),
});
export type QuestState = z.output<typeof questState>;

/** A plain v1 server sends `pid` or `id`, and in a hotel's list `name` for `title`. This one sends them all. */
const quest = z.object({
  pid: z.number().optional(),
  id: z.number().optional(),
  title: z.string().optional(),
  description: z.string(),
  api: z.string(),
  category: z.string(),
  value: z.string(),
  /** The bonus as it was set, in points of the overall score. */
  score: z.number(),
  /**
   * The part of `score` that fits under the limit on bonuses. In a hotel's list, for a quest that is still to do:
   * what doing it today would add to that hotel's bonus.
   */
  pays: z.number().optional(),
  /** At the hotel asked about, or else at all of the quest's hotels that the caller may see. */
  is_done: z.boolean(),
  /** Hotel ids, or `["all"]`. */
  properties: z.array(z.union([z.number(), z.string()])).optional(),
  /** If a tag chooses its hotels. `properties` then holds those that have the tag today. */
  tag: z.string().nullish(),
  /** The campaign whose bonus it is. A hotel does it by fixing its task's findings by that day. */
  campaign: z.object({ pid: z.number(), name: z.string(), due_on: day }).optional(),
  created_at: instant,
  updated_at: instant,
  hotels_done: z.number().optional(),
  hotels_total: z.number().optional(),
  /** Whether it is also for hotels beyond the caller's, who then cannot change or delete it. */
  has_other_hotels: z.boolean().optional(),
});

const hotelQuest = quest.extend({
  parent_pid: z.number().optional(),
  name: z.string().optional(),
  property: z.number().optional(),
  ...questState.partial().shape,
});
export type Quest = z.output<typeof hotelQuest>;

const questHotel = questState.extend({ pid: z.number(), name: z.string(), is_done: z.boolean() });
export type QuestHotel = z.output<typeof questHotel>;

const allHotels = z.string().toLowerCase().pipe(z.literal(ALL_HOTELS));

const questFields = z.object({
  // All optional here: required fields are checked after the edit is applied, with their own messages.
  title: text(LONGEST_QUEST_TITLE).optional(),
  description: text(LONGEST_QUEST_DESCRIPTION).optional(),
  api: text(100).optional(),
  category: text(100).optional(),
  value: text(100).optional(),
  score: z.number().optional(),
  /** A value other than the present one marks the quest done, or reopens it, at all of its hotels. */
  is_done: z.boolean().optional(),
  properties: z.union([allHotels, z.array(z.union([allHotels, pid]))]).optional(),
  /** In place of `properties`: every hotel that has this tag, now or later. */
  tag: tag.nullish(),
});
export type QuestFields = z.output<typeof questFields>;

/** `property` is accepted because clients send back whole rows of a hotel's list. */
const questEdit = withExpected(questFields.extend({ id: pid.optional(), property: pid.optional() }));
export type QuestEdit = z.output<typeof questEdit>;

const questList = listQuery('to_do', 'title', 'name', 'score', 'updated_at', 'pid');

export const listQuests = defineCall({
  method: 'GET',
  path: '/quests',
  summary: "The quests of the caller's hotels: those to do first, each group by latest update",
  permission: 'scores.read',
  scope: 'hotels',
  query: questList,
  answer: z.object({ quests: z.array(quest), total }),
});

export const listHotelQuests = defineCall({
  method: 'GET',
  path: '/quests/property/:pid',
  summary: "One hotel's quests, with its progress in each",
  permission: 'scores.read',
  scope: 'hotel',
  params: pidParams,
  query: questList,
  answer: z.object({ quests: z.array(hotelQuest), total }),
});

export const getQuest = defineCall({
  method: 'GET',
  path: '/quests/:pid',
  summary: "One quest, and where each of the caller's hotels stands in it",
  permission: 'scores.read',
  scope: 'hotels',
  params: pidParams,
  answer: z.object({ quest, hotels: z.array(questHotel).optional() }),
});

export const createQuest = defineCall({
  method: 'POST',
  path: '/quests',
  summary: 'Create a quest. It needs a title, a description and a score above 0',
  permission: 'quests.edit',
  scope: 'hotels',
  body: questFields,
  answer: z.object({ quest }),
});

export const updateQuest = defineCall({
  method: 'PATCH',
  path: '/quests/:pid',
  summary: 'Change a quest. A field left out keeps its value',
  permission: 'quests.edit',
  scope: 'hotels',
  params: pidParams,
  body: questEdit,
  answer: z.object({ quest }),
});

export const deleteQuest = defineCall({
  method: 'DELETE',
  path: '/quests/:pid',
  summary: 'Delete a quest, which ends its bonus',
  permission: 'quests.edit',
  scope: 'hotels',
  params: pidParams,
  answer: nothing,
});

export const markQuest = defineCall({
  method: 'PUT',
  path: '/quests/:pid/status',
  summary: "Mark a quest done or reopen it, at one hotel or at all of the caller's",
  permission: 'quests.edit',
  scope: 'hotels',
  params: pidParams,
  body: z.object({ is_done: z.boolean(), propertyPid: pid.optional() }),
  answer: z.object({ quest }),
});

const questCompletion = z.object({
  day,
  quest_pid: z.number(),
  title: z.string(),
  score: z.number(),
  property_pid: z.number(),
  property_name: z.string(),
});
export type QuestCompletion = z.output<typeof questCompletion>;

export const listQuestCompletions = defineCall({
  method: 'GET',
  path: '/quests/completions',
  summary: "The quests done in a month, at one hotel or at all of the caller's, by day",
  permission: 'scores.read',
  scope: 'hotels',
  query: z.object({
    year: z.coerce.number<number>().int().min(2000).max(9999),
    month: z.coerce.number<number>().int().min(1).max(12),
    propertyPid: pid.optional(),
  }),
  answer: z.object({ completions: z.array(questCompletion) }),
});
