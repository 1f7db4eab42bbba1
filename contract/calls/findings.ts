import { z } from 'zod';
import { defineCall } from '../call.ts';
import { SEVERITIES, sourceId } from '../catalogue/index.ts';
import { day, instant, listQuery, pid, requiredText } from '../fields.ts';
import { disputeMark } from './disputes.ts';

/** Why a spell ended. Only `fixed` counts as work done. */
export const CLOSURES = ['fixed', 'retired', 'unlinked', 'false_positive', 'faded'] as const;
export type Closure = (typeof CLOSURES)[number];

/** One machine, event or manual entry that is wrong at a hotel. */
export const finding = z.object({
  /** Unique at its hotel, and the same after every sync for as long as the fault lasts. */
  id: z.string(),
  source: sourceId,
  criterion: z.string(),
  /** The name of the machine, firewall, site or manual group, or an own source's subject. Empty for a mere count. */
  subject: z.string(),
  /** In the vendor's or the admin's words: the application, the threat, the message. It may be empty. */
  detail: z.string(),
  /** How many requests or log lines it stands for, or faults of a check that keeps counts only. */
  count: z.number().nullable(),
  /** Null for a manual entry that was never set. */
  since: day.nullable(),
  /** The first day on which a past event no longer counts. */
  fades_on: day.nullable(),
  /** The ceiling that it puts on the overall score. With no `cap_lifts_on`, that holds until it is fixed. */
  cap: z.number().nullable(),
  cap_lifts_on: day.nullable(),
  is_fixable: z.boolean(),
  can_be_false_positive: z.boolean(),
  /** One that is waiting, or a risk that was accepted. */
  dispute: disputeMark.nullable(),
});
export type Finding = z.output<typeof finding>;

/** A finding as the ledger keeps it. A fault that comes back is a new spell. */
export const spell = finding.extend({
  /** The spell's own id, unique in the group. */
  pid: z.number(),
  hotel: z.object({ pid: z.number(), name: z.string() }),
  /** The id of its machine's page, if it has one. */
  machine: z.string().nullable(),
  severity: z.enum(SEVERITIES),
  due_on: day.nullable(),
  /** Only in the list of a past day: whether it was overdue then. */
  was_overdue: z.boolean().optional(),
  opened_at: instant,
  closed_at: instant.nullable(),
  closed_as: z.enum(CLOSURES).nullable(),
  acknowledged: z.object({ by: z.string(), at: instant, note: z.string() }).nullable(),
  /** The open task that it is in. */
  task: z.object({ pid: z.number(), assignee_name: z.string(), due_on: day.nullable() }).nullable(),
});
export type Spell = z.output<typeof spell>;

export const FINDING_STATUSES = ['open', 'closed', 'all'] as const;

/** A fault can be fixed. An event has happened, and can only fade. */
const FINDING_KINDS = ['fault', 'event'] as const;

const days = z.coerce.number<number | string>().int().min(0).max(36_500);

/** The screen keeps these in its address, under the same names. */
export const findingFilters = z.object({
  /** `open` by default. */
  status: z.enum(FINDING_STATUSES).optional(),
  /** Those that were open at the end of that day. */
  as_of: day.optional(),
  hotel: pid.optional(),
  source: sourceId.optional(),
  /** One of `source`'s categories. */
  category: requiredText(100).optional(),
  criterion: requiredText(100).optional(),
  severity: z.enum(SEVERITIES).optional(),
  overdue: z.stringbool().optional(),
  /** Open for at least, or at most, so many days. */
  min_age: days.optional(),
  max_age: days.optional(),
  machine: requiredText(200).optional(),
  application: requiredText(1000).optional(),
  kind: z.enum(FINDING_KINDS).optional(),
  /** Opened on these days, both included. What an upgrade's first fill found was open already, and is left out. */
  opened_from: day.optional(),
  opened_to: day.optional(),
  closed_from: day.optional(),
  closed_to: day.optional(),
  closed_as: z.enum(CLOSURES).optional(),
  /** Closed by its due day, or after it. One with no due day is neither. */
  on_time: z.stringbool().optional(),
});

/** These leave no open finding, so they need a `status` of `closed` or `all`. */
export const CLOSURE_FILTERS = ['closed_from', 'closed_to', 'closed_as', 'on_time'] as const;

export type FindingQuery = z.output<typeof findingFilters> & { search?: string };

const findingList = listQuery(
  'severity',
  'opened_at',
  'closed_at',
  'due_on',
  'hotel',
  'subject',
  'criterion',
);

export const listFindings = defineCall({
  method: 'GET',
  path: '/findings',
  summary: "The findings at the caller's hotels, the most severe first",
  permission: 'scores.read',
  scope: 'hotels',
  query: findingList.extend(findingFilters.shape),
  answer: z.object({
    findings: z.array(spell),
    total: z.number(),
    /** The first day from which the history is whole. */
    whole_from: day,
  }),
});

export const FINDING_GROUPINGS = ['application', 'machine', 'hotel', 'criterion'] as const;

const findingGroup = z.object({
  /** Added to the request's filters, these list the group's findings. */
  filters: z.object({
    application: z.string().optional(),
    machine: z.string().optional(),
    hotel: z.number().optional(),
    source: sourceId.optional(),
    criterion: z.string().optional(),
  }),
  /** Empty for a criterion of the catalogue, which the reader translates. */
  name: z.string(),
  /** A machine's hotel. */
  hotel_name: z.string().optional(),
  count: z.number(),
  urgent: z.number(),
  overdue: z.number(),
  /** How many hotels have one of its findings. */
  hotels: z.number(),
});
export type FindingGroup = z.output<typeof findingGroup>;

export const listFindingGroups = defineCall({
  method: 'GET',
  path: '/findings/groups',
  summary: 'The same findings, counted by application, machine, hotel or criterion, the largest group first',
  permission: 'scores.read',
  scope: 'hotels',
  query: listQuery('count', 'name', 'urgent', 'overdue', 'hotels').extend({
    ...findingFilters.shape,
    by: z.enum(FINDING_GROUPINGS),
  }),
  answer: z.object({
    groups: z.array(findingGroup),
    total: z.number(),
    /** The matching findings that have no application, or no machine, and so are in no group. */
    ungrouped: z.number(),
    whole_from: day,
  }),
});
