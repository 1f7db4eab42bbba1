import type { SourceId } from '#contract/catalogue/index.ts';
import type { ModelSource, ScoringModel } from './types.ts';

const NO_WEIGHTS: ModelSource = { scoringWeight: 0, categories: [] };

/** A source that the model lacks counts for nothing in it. */
export const weightsOf = (model: ScoringModel, source: SourceId): ModelSource => model[source] ?? NO_WEIGHTS;
