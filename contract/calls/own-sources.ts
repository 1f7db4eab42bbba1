import { z } from 'zod';
import { defineCall } from '../call.ts';
import { ownId, SEVERITIES } from '../catalogue/index.ts';
import { CHECK_KINDS } from '../catalogue/own-sources.ts';
import { withExpected } from '../edits.ts';
import { instant, listQuery, nothing, pid, pidParams, requiredText, text } from '../fields.ts';
import { SOURCE_TEMPLATE_IDS } from '../own-source-templates.ts';
import { mapping } from './own-imports.ts';
import { percent, weightPreview, weightReason } from './weights.ts';

export const MOST_OWN_SOURCES = 20;
export const MOST_CHECKS = 50;
export const LONGEST_OWN_NAME = 100;
export const LONGEST_STEPS = 2000;
export const LONGEST_STALE_DAYS = 730;

const name = requiredText(LONGEST_OWN_NAME);
const staleDays = z.number().int().min(1).max(LONGEST_STALE_DAYS);

const checkFields = z.object({
  name,
  /** It cannot be changed. */
  kind: z.enum(CHECK_KINDS),
  awareness: percent,
  compliance: percent,
  experience: percent,
  /** A check counts faults, so a positive weight would reward them. */
  weight: z.number().min(-1).max(0),
  severity: z.enum(SEVERITIES),
  /** To fix one finding, one step a line. */
  steps: text(LONGEST_STEPS),
  /** It stores no subject. Switching this on erases those that it has stored. */
  counts_only: z.boolean(),
});
export type CheckFields = z.output<typeof checkFields>;

export const NEW_CHECK: Omit<CheckFields, 'name' | 'kind'> = {
  awareness: 0,
  compliance: 0,
  experience: 0,
  weight: -1,
  severity: 'medium',
  steps: '',
  counts_only: false,
};

const newCheck = checkFields.partial().required({ name: true, kind: true });

/** With a `pid` it is a check that the source has, and a field that is left out is kept. Without, it is new. */
const checkEdit = withExpected(checkFields.partial().extend({ pid: pid.optional() }));
export type CheckEdit = z.output<typeof checkEdit>;

const ownCheck = checkFields.extend({ pid: z.number(), id: z.string() });
export type OwnCheck = z.output<typeof ownCheck>;

const ownSource = z.object({
  pid: z.number(),
  id: ownId,
  name: z.string(),
  api_scoring_weight: z.number(),
  stale_after_days: z.number(),
  /** The template that it came from, which names the requirements that it supports. It cannot be changed. */
  template: z.enum(SOURCE_TEMPLATE_IDS).nullable(),
  checks: z.array(ownCheck),
  mapping: mapping.nullable(),
  last_import_at: instant.nullable(),
});
export type OwnSource = z.output<typeof ownSource>;

const newSource = z.object({
  name,
  api_scoring_weight: percent.default(10),
  stale_after_days: staleDays.default(45),
  template: z.enum(SOURCE_TEMPLATE_IDS).nullable().default(null),
  checks: z.array(newCheck).max(MOST_CHECKS).default([]),
  reason: weightReason,
});
export type NewSource = z.output<typeof newSource>;

const sourceFields = z
  .object({
    name,
    api_scoring_weight: percent,
    stale_after_days: staleDays,
    /** All that it is to have, in order. One that is left out is deleted. */
    checks: z.array(checkEdit).max(MOST_CHECKS),
    /** The pids of the checks that were read. If the source now has others, the edit gets 409 `edit_conflict`. */
    expected_checks: z.array(pid).max(MOST_CHECKS),
    /** Forgets it. An import saves one. */
    mapping: z.null(),
    reason: weightReason,
  })
  .partial();
const sourceEdit = withExpected(sourceFields);
export type SourceEdit = z.output<typeof sourceEdit>;

const PATH = '/api/custom/sources';
const answer = z.object({ source: ownSource });

export const listOwnSources = defineCall({
  method: 'GET',
  path: PATH,
  summary: 'Own sources with their checks, oldest first',
  permission: 'settings.read',
  scope: 'shared',
  answer: z.object({ sources: z.array(ownSource) }),
});

export const getOwnSource = defineCall({
  method: 'GET',
  path: `${PATH}/:pid`,
  summary: 'One own source',
  permission: 'settings.read',
  scope: 'shared',
  params: pidParams,
  answer,
});

export const createOwnSource = defineCall({
  method: 'POST',
  path: PATH,
  summary: 'Define a source and its checks. It counts at a hotel once it has data there',
  permission: 'settings.edit',
  scope: 'group',
  body: newSource,
  answer,
});

export const updateOwnSource = defineCall({
  method: 'PATCH',
  path: `${PATH}/:pid`,
  summary: 'Change an own source or its checks, and rescore every hotel',
  permission: 'settings.edit',
  scope: 'group',
  params: pidParams,
  body: sourceEdit,
  answer,
});

export const previewOwnSource = defineCall({
  method: 'POST',
  path: `${PATH}/:pid/preview`,
  summary: 'The hotels whose overall score that edit would move today, furthest first. Nothing is stored',
  permission: 'settings.edit',
  scope: 'group',
  changesNothing: true,
  params: pidParams,
  body: sourceEdit,
  answer: weightPreview,
});

export const deleteOwnSource = defineCall({
  method: 'DELETE',
  path: `${PATH}/:pid`,
  summary: 'Delete an own source with its results. Past days and the history of its findings stay',
  permission: 'settings.edit',
  scope: 'group',
  params: pidParams,
  query: z.object({ reason: weightReason }),
  answer: nothing,
});

const ownResult = z.object({
  hotel: z.object({ pid: z.number(), name: z.string() }),
  /** The check's id. */
  criterion: z.string(),
  /** Failed subjects, or open rows, as they were imported. */
  failed: z.number(),
  /** Null for an `open` check. */
  total: z.number().nullable(),
  arrived_at: instant,
  is_stale: z.boolean(),
});
export type OwnResult = z.output<typeof ownResult>;

export const listOwnResults = defineCall({
  method: 'GET',
  path: `${PATH}/:pid/results`,
  summary: "The latest result of each of the source's checks at each hotel, searched by hotel",
  permission: 'data.read',
  scope: 'hotels',
  params: pidParams,
  query: listQuery('hotel', 'check', 'failed', 'arrived_at'),
  answer: z.object({ results: z.array(ownResult), total: z.number() }),
});

export const removeOwnResults = defineCall({
  method: 'DELETE',
  path: `${PATH}/:pid/results/:hotel`,
  summary: "Remove a hotel's results of one check or of all, so that they no longer count there",
  permission: 'settings.edit',
  scope: 'group',
  params: z.object({ pid, hotel: pid }),
  query: z.object({ criterion: text(50).optional() }),
  answer: nothing,
});
