import { z } from 'zod';
import { defineCall } from '../call.ts';
import { AXES, sourceId as source } from '../catalogue/index.ts';
import { instant, listQuery, pid } from '../fields.ts';
import { weightPreview, weightReason } from './weights.ts';

/** What made a version. `unknown` is one from before authors were kept. */
const ORIGINS = ['installation', 'update', 'edit', 'rollback', 'unknown'] as const;
export type Origin = (typeof ORIGINS)[number];

/** Who made a version of the weights, when and why. */
export const weightNote = z.object({
  version: z.number(),
  at: instant,
  origin: z.enum(ORIGINS),
  /** Their present name. */
  author: z.string().nullable(),
  reason: z.string().nullable(),
  /** For a rollback: the version whose change it undid. */
  undoes: z.number().nullable(),
});
export type WeightNote = z.output<typeof weightNote>;

/** `name` is a manual group's or a check's. */
const category = { source, category: z.string(), name: z.string().optional() };
const numbers = { from: z.number(), to: z.number() };
const flags = { from: z.boolean(), to: z.boolean() };

const difference = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('source_weight'), source, ...numbers }),
  z.object({ kind: z.literal('category_value'), ...category, axis: z.enum(AXES), ...numbers }),
  z.object({ kind: z.literal('criterion_weight'), source, criterion: z.string(), ...numbers }),
  z.object({ kind: z.literal('expected'), source, ...flags }),
  z.object({ kind: z.literal('group_deducts'), ...category, ...flags }),
  z.object({ kind: z.literal('group_renamed'), ...category, from: z.string(), to: z.string() }),
  z.object({
    kind: z.enum(['group_added', 'group_removed']),
    ...category,
    values: z.record(z.enum(AXES), z.number()),
  }),
  z.object({ kind: z.literal('source_added'), source, to: z.number() }),
  z.object({ kind: z.literal('source_renamed'), source, from: z.string(), to: z.string() }),
  z.object({ kind: z.literal('source_removed'), source }),
  z.object({ kind: z.literal('criterion_added'), source, criterion: z.string(), to: z.number() }),
]);
export type Difference = z.output<typeof difference>;

const weightChange = weightNote.extend({
  /** How many of the caller's hotels it lowered and raised. Neither was kept for an `unknown` one. */
  fell: z.number(),
  rose: z.number(),
  /** From the version before. */
  differences: z.array(difference),
  /** Whether a rollback would change anything today. */
  can_roll_back: z.boolean(),
});
export type WeightChange = z.output<typeof weightChange>;

export const listWeightChanges = defineCall({
  method: 'GET',
  path: '/api/weights/history',
  summary: 'Every version of the weights, newest first, searched by reason and author',
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('version'),
  answer: z.object({ changes: z.array(weightChange), total: z.number() }),
});

const versionParams = z.object({ version: pid });

const rollbackPreview = weightPreview.extend({
  /** From today's values to those that are put back. */
  restores: z.array(difference),
  /** Those of `restores` that would also undo a later edit. */
  edited_since: z.array(difference),
  /** The parts of the change that stay as they are. */
  kept: z.array(difference),
  current_version: z.number(),
});
export type RollbackPreview = z.output<typeof rollbackPreview>;

export const previewRollback = defineCall({
  method: 'GET',
  path: '/api/weights/history/:version/rollback',
  summary: "What rolling back that version's change would put back, and which hotels would move today",
  permission: 'settings.edit',
  scope: 'group',
  params: versionParams,
  answer: rollbackPreview,
});

export const rollBackWeights = defineCall({
  method: 'POST',
  path: '/api/weights/history/:version/rollback',
  summary: 'Put back the values that this version changed, as a new version, and rescore every hotel',
  permission: 'settings.edit',
  scope: 'group',
  params: versionParams,
  body: z
    .object({
      reason: weightReason,
      /** The preview's. If the weights have changed since, the call fails with 409. */
      current_version: z.number().int().optional(),
    })
    .optional(),
  answer: z.object({ version: z.number() }),
});
