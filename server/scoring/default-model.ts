import { catalogue, entriesIn, type Source } from '#contract/catalogue/index.ts';
import type { ModelSource, ScoringModel } from './types.ts';

const weightsOf = ({ scoringWeight, categories }: Source): ModelSource => ({
  scoringWeight,
  categories: categories.map(({ id, awareness, compliance, experience, criteria }) => ({
    id,
    awareness,
    compliance,
    experience,
    criteria: criteria.map((criterion) => ({ id: criterion.id, weight: criterion.weight })),
  })),
});

export const defaultModel = () =>
  Object.fromEntries(
    entriesIn(catalogue).map(([source, entry]) => [source, weightsOf(entry)]),
  ) as ScoringModel;
