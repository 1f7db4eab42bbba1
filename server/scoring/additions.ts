// What a model gains when a release adds sources, categories or criteria to the catalogue.
import { entriesIn, type SourceId } from '#contract/catalogue/index.ts';
import { defaultModel } from './default-model.ts';
import type { ModelSource, ScoringModel } from './types.ts';

const criterionIds = (source?: ModelSource) =>
  source?.categories.flatMap(({ criteria }) => criteria.map(({ id }) => id)) ?? [];

/** The ids of a source's criteria that only `later` has. */
export function addedCriteria(earlier: ScoringModel, later: ScoringModel, source: SourceId): string[] {
  const known = new Set(criterionIds(earlier[source]));
  return criterionIds(later[source]).filter((id) => !known.has(id));
}

/** Additions go last, so that the existing terms are summed in the same order as before. */
function extend(stored: ModelSource, defaults: ModelSource): ModelSource {
  const known = new Set(criterionIds(stored));
  const categories = new Map(stored.categories.map((category) => [category.id, category]));
  for (const category of defaults.categories) {
    const added = category.criteria.filter(({ id }) => !known.has(id));
    const own = categories.get(category.id) ?? { ...category, criteria: [] };
    if (added.length > 0) categories.set(category.id, { ...own, criteria: [...own.criteria, ...added] });
  }
  return { ...stored, categories: [...categories.values()] };
}

/** The model, plus whatever it lacks of the catalogue at the default weights. */
export function withCatalogueAdditions(stored: ScoringModel): ScoringModel {
  const defaults = defaultModel();
  const model = { ...defaults, ...stored };
  for (const [source, weights] of entriesIn(defaults))
    model[source] = extend(stored[source] ?? weights, weights);
  return model;
}
