import { z } from 'zod';
import { defineCall } from '../call.ts';
import { ownId } from '../catalogue/index.ts';
import { categoryWeights } from './weights.ts';

const namedCheck = z.object({
  /** Its `category` and `criterion` in other answers. */
  id: z.string(),
  name: z.string(),
  /** One a line. */
  steps: z.string(),
  is_deleted: z.boolean(),
});

const namedSource = z.object({
  /** Its `source` in other answers. */
  id: ownId,
  name: z.string(),
  stale_after_days: z.number(),
  is_deleted: z.boolean(),
  checks: z.array(namedCheck),
});
export type NamedSource = z.output<typeof namedSource>;

export const listSourceNames = defineCall({
  method: 'GET',
  path: '/api/custom/names',
  summary: 'The names of own sources and their checks, with the deleted ones that past days still refer to',
  permission: 'scores.read',
  scope: 'shared',
  answer: z.object({ sources: z.array(namedSource) }),
});

export const listOwnWeights = defineCall({
  method: 'GET',
  path: '/api/custom/weights',
  summary:
    "Each own source's scoring weight, and its checks' awareness, compliance and experience values by id",
  permission: 'scores.read',
  scope: 'shared',
  answer: z.object({
    sources: z.array(
      z.object({ id: ownId, api_scoring_weight: z.number(), categories: z.array(categoryWeights) }),
    ),
  }),
});
