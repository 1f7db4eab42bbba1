import type { CategoryWeights, CoreEdit } from '#contract/calls/weights.ts';
import { entriesIn, entryOf, type SourceId } from '#contract/catalogue/index.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { ModelCategory, ModelSource, ScoringModel } from '#server/scoring/types.ts';

/** A manual group or a check goes by its own name, and every other category by its id. */
const nameOf = (category: ModelCategory) => category.name ?? category.id;

export const categoryWeightsOf = ({ categories }: ModelSource): CategoryWeights[] =>
  categories.map((category) => ({
    category: nameOf(category),
    awareness: category.awareness,
    compliance: category.compliance,
    experience: category.experience,
  }));

export const criterionWeightsOf = ({ categories }: ModelSource): Record<string, number> =>
  Object.fromEntries(categories.flatMap(({ criteria }) => criteria.map(({ id, weight }) => [id, weight])));

function requireSource(model: ScoringModel, source: SourceId): ModelSource {
  const weights = model[source];
  if (!weights) throw new Refusal(404, 'no_such_source');
  return weights;
}

/** Categories are matched whatever their case, and those left out keep their values. */
export function withCoreWeights(model: ScoringModel, source: SourceId, edit: CoreEdit): ScoringModel {
  const present = requireSource(model, source);
  const categories = [...present.categories];
  for (const { category: name, ...values } of edit.scores_weights?.scores_weight ?? []) {
    const index = categories.findIndex((category) => nameOf(category).toLowerCase() === name.toLowerCase());
    const found = categories[index];
    if (!found) throw new Refusal(400, 'unknown_category', { category: name });
    categories[index] = { ...found, ...refuseConflict({ ...found }, values) };
  }
  const stored = { api_scoring_weight: present.scoringWeight };
  const scoringWeight = refuseConflict(stored, edit).api_scoring_weight ?? stored.api_scoring_weight;
  return { ...model, [source]: { ...present, scoringWeight, categories } };
}

export function withExpectedSources(model: ScoringModel, named: SourceId[]): ScoringModel {
  const edited = { ...model };
  for (const [source, { isExpected: _, ...weights }] of entriesIn(model)) {
    edited[source] = named.includes(source) ? { ...weights, isExpected: true } : weights;
  }
  return edited;
}

const twoDecimals = (weight: number) => Math.round(weight * 100) / 100 || 0;

/** A client sends all of a source's weights whichever category it saves, so only that category's are taken. */
export function withCriterionWeights(
  model: ScoringModel,
  source: SourceId,
  weights: Record<string, number | undefined>,
  categorySlug?: string,
): ScoringModel {
  const present = requireSource(model, source);
  const known = new Set(Object.keys(criterionWeightsOf(present)));
  const unknown = Object.keys(weights).find((id) => !known.has(id));
  if (unknown !== undefined) throw new Refusal(400, 'unknown_criterion', { criterion: unknown });

  const only = categorySlug && entryOf(source).categories.find((category) => category.slug === categorySlug);
  if (categorySlug && !only) throw new Refusal(404, 'unknown_weight_group', { group: categorySlug });

  const categories = present.categories.map((category) => {
    if (only && only.id !== category.id) return category;
    const criteria = category.criteria.map(({ id, weight }) => ({
      id,
      weight: twoDecimals(weights[id] ?? weight),
    }));
    return { ...category, criteria };
  });
  return { ...model, [source]: { ...present, categories } };
}
