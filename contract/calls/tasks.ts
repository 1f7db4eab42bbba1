import { z } from 'zod';
import { defineCall } from '../call.ts';
import { SEVERITIES, sourceId } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';
import { day, instant, listQuery, pid, pidParams, requiredText, text } from '../fields.ts';
import { ROLES } from '../roles.ts';
import { findingId } from './disputes.ts';
import { spell } from './findings.ts';

export const LONGEST_TASK_TEXT = 2000;
export const MOST_FINDINGS_IN_TASK = 5000;

export const TASK_STATUSES = ['open', 'done', 'cancelled'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

/**
 * `waiting` is said to be done, with no data since. It is `still_found` once newer data shows the fault all the same.
 * `fading` is an event that is said to be dealt with. No data can confirm that, and it closes on its `fades_on`.
 */
export const WORK_STATES = ['to_do', 'waiting', 'still_found', 'fading', 'closed'] as const;
export type WorkState = (typeof WORK_STATES)[number];

export const ACTIVITY_KINDS = [
  'assigned',
  'comment',
  'reassigned',
  'handed_back',
  'rescheduled',
  'done',
  'reopened',
  'cancelled',
] as const;
export type ActivityKind = (typeof ACTIVITY_KINDS)[number];

const taskFinding = spell.extend({
  /** Its share of the promised points. It is earned only by closing as `fixed`. */
  points: z.number(),
  /** An urgent event, such as botnet traffic. It has no share, since no work takes it back. */
  can_only_fade: z.boolean(),
  state: z.enum(WORK_STATES),
  claimed: z.object({ by: z.string(), at: instant }).nullable(),
  has_come_back: z.boolean(),
});
export type TaskFinding = z.output<typeof taskFinding>;

const activity = z.object({
  pid: z.number(),
  kind: z.enum(ACTIVITY_KINDS),
  at: instant,
  /** Null for what the server did. */
  by: z.string().nullable(),
  /** Who had the task after this. */
  assignee_name: z.string(),
  /** A comment, or the due day after `rescheduled` and `reopened` (empty for none). */
  text: z.string(),
});
export type Activity = z.output<typeof activity>;

export const taskSummary = z.object({
  pid: z.number(),
  hotel: z.object({ pid: z.number(), name: z.string() }),
  campaign: z.object({ pid: z.number(), name: z.string() }).nullable(),
  status: z.enum(TASK_STATUSES),
  assignee: z.number(),
  assignee_name: z.string(),
  assigned_by: z.number(),
  assigned_by_name: z.string(),
  assigned_at: instant,
  due_on: day.nullable(),
  is_overdue: z.boolean(),
  note: z.string(),
  /** That of its most severe open finding. */
  severity: z.enum(SEVERITIES).nullable(),
  promised_points: z.number(),
  done_points: z.number(),
  /** The overall score when it was assigned, the one promised, and the one when it was done. */
  overall_before: z.number().nullable(),
  promised_overall: z.number().nullable(),
  ended_overall: z.number().nullable(),
  ended_at: instant.nullable(),
  /** `waiting` are among `open`. What is neither open nor fixed closed in a way that earns nothing. */
  counts: z.object({ total: z.number(), open: z.number(), waiting: z.number(), fixed: z.number() }),
  /** What it is about, the largest group first. */
  criteria: z.array(z.object({ source: sourceId, criterion: z.string(), count: z.number() })),
});
export type TaskSummary = z.output<typeof taskSummary>;

const task = taskSummary.extend({
  findings: z.array(taskFinding),
  /** Oldest first. */
  activity: z.array(activity),
  /** Its findings' sources that are stale at its hotel. Nothing of theirs closes until they deliver. */
  stale_sources: z.array(z.object({ source: sourceId, arrived_at: instant })),
});
export type Task = z.output<typeof task>;

const answer = z.object({ task });

const taskFilters = z.object({
  /** All by default. */
  status: z.enum(TASK_STATUSES).optional(),
  assignee: pid.optional(),
  propertyPid: pid.optional(),
  campaign: pid.optional(),
  overdue: z.stringbool().optional(),
});

export const listTasks = defineCall({
  method: 'GET',
  path: '/tasks',
  summary: "The tasks at the caller's hotels: the open ones by due day, then those that ended last",
  permission: 'scores.read',
  scope: 'hotels',
  query: listQuery('due_on', 'assigned_at', 'hotel', 'assignee', 'promised_points').extend({
    ...taskFilters.shape,
    /** Leaves out each task's findings. */
    brief: z.stringbool().optional(),
  }),
  answer: z.object({
    tasks: z.array(taskSummary.extend({ findings: z.array(taskFinding).optional() })),
    total: z.number(),
    /** Over all that match, and not only this page. */
    sums: z.object({ promised_points: z.number(), done_points: z.number(), overdue: z.number() }),
  }),
});

export const getTask = defineCall({
  method: 'GET',
  path: '/tasks/:pid',
  summary: 'A task with its findings, its comments and what became of it',
  permission: 'scores.read',
  scope: 'hotels',
  params: pidParams,
  answer,
});

const terms = z.object({ assignee: pid, due_on: day.nullable(), note: text(LONGEST_TASK_TEXT) });

export const createTask = defineCall({
  method: 'POST',
  path: '/tasks',
  summary: 'Assigns open findings of one hotel. Without `due_on`, the most severe one sets the day',
  permission: 'tasks.assign',
  scope: 'hotels',
  body: terms.partial({ due_on: true, note: true }).extend({
    propertyPid: pid,
    finding_ids: z.array(findingId).min(1).max(MOST_FINDINGS_IN_TASK),
  }),
  answer,
});

export const updateTask = defineCall({
  method: 'PATCH',
  path: '/tasks/:pid',
  summary: 'Reassigns an open task, moves its due day or changes its note',
  permission: 'tasks.assign',
  scope: 'hotels',
  params: pidParams,
  body: withExpected(terms.partial()),
  answer,
});

export const cancelTask = defineCall({
  method: 'POST',
  path: '/tasks/:pid/cancel',
  summary: 'Ends an open task. Its findings stay open, and can be assigned again',
  permission: 'tasks.assign',
  scope: 'hotels',
  params: pidParams,
  answer,
});

export const commentOnTask = defineCall({
  method: 'POST',
  path: '/tasks/:pid/comments',
  summary: 'Adds a comment',
  permission: 'tasks.work',
  scope: 'hotels',
  params: pidParams,
  body: z.object({ text: requiredText(LONGEST_TASK_TEXT) }),
  answer,
});

export const claimFindings = defineCall({
  method: 'POST',
  path: '/tasks/:pid/claims',
  summary: 'Says "I have done this" of some of its findings, or takes that back. Only data closes them',
  permission: 'tasks.work',
  scope: 'hotels',
  params: pidParams,
  body: z.object({
    finding_ids: z.array(findingId).min(1).max(MOST_FINDINGS_IN_TASK),
    is_done: z.boolean().optional(),
  }),
  answer,
});

const assignee = z.object({ pid: z.number(), name: z.string(), role: z.enum(ROLES) });
export type Assignee = z.output<typeof assignee>;

export const listAssignees = defineCall({
  method: 'GET',
  path: '/dashboard/:pid/assignees',
  summary: 'Who can be given a task at this hotel, its own managers first',
  permission: 'tasks.assign',
  scope: 'hotel',
  params: pidParams,
  answer: z.object({ assignees: z.array(assignee) }),
});
