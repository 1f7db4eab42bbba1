import { z } from 'zod';
import { TEMPLATE_IDS } from '../attestation-templates.ts';
import { defineCall } from '../call.ts';
import { withExpected } from '../edits.ts';
import {
  day,
  instant,
  language,
  listQuery,
  nothing,
  pid,
  pidParams,
  requiredText,
  text,
  total,
} from '../fields.ts';
import { percent, weightReason } from './weights.ts';

export const LONGEST_GROUP_NAME = 100;
export const LONGEST_GROUP_DESCRIPTION = 1000;
export const LONGEST_VALIDITY_DAYS = 3650;
export const LONGEST_EXEMPTION_REASON = 1000;

/** A manual group's category id in the scoring model, which is also the id of its one criterion. */
export const manualGroupCriterion = (pid: number) => `group-${pid}`;

/** Something that no vendor can tell, which an admin switches on or off for each hotel. */
const manualGroup = z.object({
  pid: z.number(),
  name: z.string(),
  description: z.string(),
  /** True if being on costs points, false if being off does. */
  deduct_score: z.boolean(),
  awareness_score: z.number(),
  compliance_score: z.number(),
  experience_score: z.number(),
  /** How many days an attestation or a tick counts for. Like the next two, it is absent unless it is set. */
  validity_days: z.number().nullish(),
  /** Only an approved attestation with a file switches it on. */
  asks_evidence: z.boolean().optional(),
  /** The template that it came from, which names the requirement that it supports. */
  template: z.enum(TEMPLATE_IDS).nullish(),
});
export type ManualGroup = z.output<typeof manualGroup>;

export const takesAttestations = (group: Pick<ManualGroup, 'validity_days' | 'asks_evidence'>) =>
  Boolean(group.validity_days) || Boolean(group.asks_evidence);

const groupEdit = z
  .object({
    // Names are the keys of `sites_json`, and JSON readers drop or refuse this one.
    name: requiredText(LONGEST_GROUP_NAME).refine((name) => name !== '__proto__', 'is a reserved word'),
    description: text(LONGEST_GROUP_DESCRIPTION),
    deduct_score: z.boolean(),
    awareness_score: percent,
    compliance_score: percent,
    experience_score: percent,
    validity_days: z.number().int().min(1).max(LONGEST_VALIDITY_DAYS).nullable(),
    asks_evidence: z.boolean(),
    template: z.enum(TEMPLATE_IDS).nullable(),
  })
  .partial();
export type ManualGroupEdit = z.output<typeof groupEdit>;

export const listManualGroups = defineCall({
  method: 'GET',
  path: '/api/manual-entries/groups',
  summary: 'Manual groups, oldest first, searched by name',
  permission: 'data.read',
  scope: 'shared',
  query: listQuery('name', 'pid'),
  answer: z.object({ groups: z.array(manualGroup), total }),
});

export const createManualGroup = defineCall({
  method: 'POST',
  path: '/api/manual-entries/groups',
  summary: 'Create a group, off at every hotel and with scores of 10 unless given, and rescore every hotel',
  permission: 'settings.edit',
  scope: 'group',
  body: groupEdit.required({ name: true }).extend({ reason: weightReason }),
  answer: z.object({ group: manualGroup }),
});

export const addTemplateGroup = defineCall({
  method: 'POST',
  path: '/api/manual-entries/groups/from-template',
  summary: "Create a template's group, worded in `language` or else in the caller's, and rescore every hotel",
  permission: 'settings.edit',
  scope: 'group',
  body: z.object({ template: z.enum(TEMPLATE_IDS), language: language.optional(), reason: weightReason }),
  answer: z.object({ group: manualGroup }),
});

export const updateManualGroup = defineCall({
  method: 'PATCH',
  path: '/api/manual-entries/groups/:pid',
  summary: 'Change a group, and rescore every hotel. Renaming keeps its toggles',
  permission: 'settings.edit',
  scope: 'group',
  params: pidParams,
  body: withExpected(groupEdit.extend({ reason: weightReason })),
  answer: z.object({ group: manualGroup }),
});

export const deleteManualGroup = defineCall({
  method: 'DELETE',
  path: '/api/manual-entries/groups/:pid',
  summary: 'Delete a group with its toggles, and rescore every hotel',
  permission: 'settings.edit',
  scope: 'group',
  params: pidParams,
  query: z.object({ reason: weightReason }),
  answer: nothing,
});

const toggleAuthor = z.object({ name: z.string().nullable(), at: instant });

/** Why a group is not applicable at a hotel, who said so, and when. */
export const notApplicable = z.object({ reason: z.string(), by: z.string(), at: instant });

/** A hotel, under its own pid. */
const manualSite = z.object({
  pid: z.number(),
  name: z.string(),
  /** The toggles, by manual group name. One that has expired is off. */
  sites_json: z.record(z.string(), z.boolean()),
  /** Who last set each toggle and when, by manual group name. One that was never set is absent. */
  set_by: z.record(z.string(), toggleAuthor).optional(),
  /** The last day that each toggle with an end counts, or counted. Absent if the hotel has none. */
  valid_until: z.record(z.string(), day).optional(),
  /** The groups that are not applicable here. Absent if the hotel has none. */
  not_applicable: z.record(z.string(), notApplicable).optional(),
});
export type ManualSite = z.output<typeof manualSite>;

export const listManualSites = defineCall({
  method: 'GET',
  path: '/api/manual-entries/sites',
  summary: "Every hotel's toggles, searched by name",
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('name', 'pid'),
  answer: z.object({ sites: z.array(manualSite), total }),
});

export const setToggle = defineCall({
  method: 'PATCH',
  path: '/api/manual-entries/sites/:pid',
  summary: "Set a hotel's toggle for the group named `key`, and rescore it. Null makes it as if never set",
  permission: 'toggles.edit',
  scope: 'hotels',
  params: pidParams,
  body: z.object({ key: requiredText(LONGEST_GROUP_NAME), value: z.boolean().nullable() }),
  answer: nothing,
});

export const setManyToggles = defineCall({
  method: 'PATCH',
  path: '/api/manual-entries/sites',
  summary:
    'Set the toggle for the group named `key` at many hotels, all or none, and rescore them. Null unsets it',
  permission: 'toggles.edit',
  scope: 'hotels',
  body: z.object({
    key: requiredText(LONGEST_GROUP_NAME),
    value: z.boolean().nullable(),
    pids: z.array(pid).min(1).max(10_000),
  }),
  answer: nothing,
});

export const setApplicability = defineCall({
  method: 'PUT',
  path: '/api/manual-entries/sites/:pid/applicability',
  summary:
    'Make a group not applicable at a hotel, which needs a reason, or applicable again, and rescore it',
  permission: 'toggles.edit',
  scope: 'hotel',
  params: pidParams,
  body: z.object({
    group_pid: pid,
    is_applicable: z.boolean(),
    reason: text(LONGEST_EXEMPTION_REASON).optional(),
  }),
  answer: nothing,
});

/** A spell during which a group was not applicable at a hotel. */
const exemption = z.object({
  pid: z.number(),
  property_pid: z.number(),
  property_name: z.string(),
  group_pid: z.number(),
  /** The group's, when the spell began. */
  name: z.string(),
  reason: z.string(),
  started_by: z.string(),
  started_at: instant,
  /** Null while it lasts. */
  ended_by: z.string().nullable(),
  ended_at: instant.nullable(),
});
export type Exemption = z.output<typeof exemption>;

export const listExemptions = defineCall({
  method: 'GET',
  path: '/api/manual-entries/not-applicable',
  summary: "When groups were not applicable at the caller's hotels, and why: the newest first",
  permission: 'scores.read',
  scope: 'hotels',
  query: listQuery('started_at', 'name', 'property_name').extend({
    propertyPid: pid.optional(),
    group_pid: pid.optional(),
  }),
  answer: z.object({ exemptions: z.array(exemption), total }),
});
