import { z } from 'zod';
import { defineCall } from '../call.ts';
import { BUILT_IN_SOURCES, catalogue, sourceId, type BuiltInSource } from '../catalogue/index.ts';
import { withExpected } from '../edits.ts';
import { requiredText, text } from '../fields.ts';

export const percent = z.number().int().min(0).max(100);
export const criterionWeight = z.number().min(-1).max(1);

export const LONGEST_WEIGHT_REASON = 500;
/** Why the weights are changed. Every call that can make a version takes it, and everyone can read it. */
export const weightReason = text(LONGEST_WEIGHT_REASON).nullish();

export const categoryWeights = z.object({
  category: requiredText(200),
  awareness: percent,
  compliance: percent,
  experience: percent,
});
export type CategoryWeights = z.output<typeof categoryWeights>;

const coreConfiguration = z.object({
  api_scoring_weight: percent,
  scores_weights: z.object({ scores_weight: z.array(categoryWeights) }),
  /** For optimistic locking: send back the model version that was read, and a stale edit fails with 409. */
  version: z.number().int().optional(),
});
export type CoreConfiguration = z.output<typeof coreConfiguration>;

const categoryEdit = withExpected(
  categoryWeights.partial({ awareness: true, compliance: true, experience: true }),
);

/** A category or a value that is left out is kept. */
const coreEdit = withExpected(
  coreConfiguration
    .extend({ scores_weights: z.object({ scores_weight: z.array(categoryEdit) }), reason: weightReason })
    .partial(),
);
export type CoreEdit = z.output<typeof coreEdit>;

const categoryScore = categoryWeights.extend({ a: percent, c: percent, e: percent });

/** The calls that read and set how much a source and its categories count. */
export function coreCalls(source: BuiltInSource) {
  const base = `/api/${catalogue[source].slug}`;
  return {
    get: defineCall({
      method: 'GET',
      path: `${base}/core/configuration`,
      summary: "The source's scoring weight, and its categories' awareness, compliance and experience values",
      permission: 'scores.read',
      scope: 'shared',
      answer: coreConfiguration,
    }),
    update: defineCall({
      method: 'PATCH',
      path: `${base}/core/configuration`,
      summary: "Change the source's scoring weight or its categories' values, and rescore every hotel",
      permission: 'settings.edit',
      scope: 'group',
      body: coreEdit,
      answer: coreConfiguration,
    }),
  };
}

export const SOURCES_WITH_CATEGORY_SCORES = BUILT_IN_SOURCES.filter(
  (source) => catalogue[source].listsCategoryScores,
);

export const listCategoryScores = (source: BuiltInSource) =>
  defineCall({
    method: 'GET',
    path: `/api/${catalogue[source].slug}/scores`,
    summary: "Each category's awareness, compliance and experience values",
    permission: 'scores.read',
    scope: 'shared',
    answer: z.object({ scores: z.array(categoryScore) }),
  });

const weightEdit = coreConfiguration
  .omit({ version: true })
  .partial()
  .extend({
    source: sourceId,
    /** Criterion weights by id. A manual group's one criterion is `group-<pid>`. */
    scores: z.record(z.string(), criterionWeight).optional(),
  });
export type WeightEdit = z.output<typeof weightEdit>;

/** Less than this reads as 0.00. */
export const SMALLEST_MOVE = 0.005;

/** A hotel's overall score today and after an edit; null where nothing would be measured. */
const scoreMove = z.object({
  pid: z.number(),
  name: z.string(),
  before: z.number().nullable(),
  after: z.number().nullable(),
});
export type ScoreMove = z.output<typeof scoreMove>;

export const weightPreview = z.object({ moves: z.array(scoreMove), unchanged: z.number() });
export type WeightPreview = z.output<typeof weightPreview>;

export const previewWeights = defineCall({
  method: 'POST',
  path: '/api/weights/preview',
  summary: 'The hotels whose overall score an edit would move today, furthest first. Nothing is stored',
  permission: 'settings.edit',
  scope: 'group',
  changesNothing: true,
  body: weightEdit,
  answer: weightPreview,
});
