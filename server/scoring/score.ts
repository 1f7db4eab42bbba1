import { AXES, entriesIn, sourcesIn, type Axis, type SourceId } from '#contract/catalogue/index.ts';
import { LARGEST_BONUS } from '#contract/catalogue/quests.ts';
import { NO_CAP, sum } from './curves.ts';
import type { ModelCategory, ModelCriterion, Reading, Scores, ScoringModel } from './types.ts';

type SourceLevels = Pick<
  Reading,
  'measures' | 'cap' | 'unmeasured' | 'notMeasured' | 'notApplicable' | 'expired'
>;
export type LevelsBySource = Partial<Record<SourceId, SourceLevels>>;

/** A category as it stands at one hotel. */
export interface ScoredCategory {
  source: SourceId;
  category: ModelCategory;
  /** How much it counts on each axis. */
  mass: Record<Axis, number>;
  /** Per criterion, in the category's order. */
  costs: number[];
  /** The share of its points that the hotel keeps, from 0 to 1. */
  kept: number;
}

export const costOf = (weight: number, level: number) => Math.abs(weight) * (weight < 0 ? level : 1 - level);

/** Costs compound: each takes its share of what the others left. */
export const keptAfter = (costs: number[]) => costs.reduce((left, cost) => left * (1 - cost), 1);

function scoreCategory(
  source: SourceId,
  category: ModelCategory,
  massPerValue: number,
  { measures, unmeasured }: SourceLevels,
): ScoredCategory {
  const costs = category.criteria.map(({ id, weight }) =>
    unmeasured?.includes(id) ? 0 : costOf(weight, measures[id]?.level ?? 0),
  );
  return {
    source,
    category,
    mass: {
      awareness: massPerValue * category.awareness,
      compliance: massPerValue * category.compliance,
      experience: massPerValue * category.experience,
    },
    costs,
    kept: keptAfter(costs),
  };
}

/** Updates one criterion's level, so that an explanation need not rescore every category. */
export function setLevel(scored: ScoredCategory, criterion: ModelCriterion, level: number): void {
  scored.costs[scored.category.criteria.indexOf(criterion)] = costOf(criterion.weight, level);
  scored.kept = keptAfter(scored.costs);
}

/** A category with nothing measured is left out, or it would earn full marks. */
const measuredOf = (categories: ModelCategory[], { unmeasured }: SourceLevels) =>
  unmeasured
    ? categories.filter(({ criteria }) => criteria.some(({ id }) => !unmeasured.includes(id)))
    : categories;

export const valuesOf = (categories: ModelCategory[]) =>
  sum(categories.map((each) => each.awareness + each.compliance + each.experience));

/** The categories of every source that has data and counts for something. */
export function scoreCategories(model: ScoringModel, levels: LevelsBySource): ScoredCategory[] {
  const scored: ScoredCategory[] = [];
  for (const [source, weights] of entriesIn(model)) {
    const own = levels[source];
    if (!own) continue;
    const categories = measuredOf(weights.categories, own);
    const allValues = valuesOf(categories);
    if (allValues === 0) continue;

    // What is not measured or not applicable has no mass, and its source counts for that much less.
    const hasMass = ({ id }: ModelCategory) =>
      !own.notMeasured?.includes(id) && !own.notApplicable?.includes(id);
    for (const category of categories.filter(hasMass))
      scored.push(scoreCategory(source, category, weights.scoringWeight / allValues, own));
  }
  return scored;
}

export function weightedScore(categories: ScoredCategory[], axes: readonly Axis[]): number | null {
  let allMass = 0;
  let keptMass = 0;
  for (const { mass, kept } of categories) {
    for (const axis of axes) {
      const onAxis = mass[axis];
      allMass += onAxis;
      keptMass += onAxis * kept;
    }
  }
  return allMass === 0 ? null : 100 * (keptMass / allMass);
}

/** A hotel's scores, or null when no source that counts has data for it. */
export function score(model: ScoringModel, levels: LevelsBySource, questBonuses = 0): Scores | null {
  const categories = scoreCategories(model, levels);
  const measured = weightedScore(categories, AXES);
  if (measured === null) return null;

  const bonus = Math.min(LARGEST_BONUS, questBonuses);
  const cap = Math.min(NO_CAP, ...sourcesIn(model).map((source) => levels[source]?.cap ?? NO_CAP));
  return {
    awareness: weightedScore(categories, ['awareness']),
    compliance: weightedScore(categories, ['compliance']),
    experience: weightedScore(categories, ['experience']),
    measured,
    bonus,
    cap,
    overall: Math.min(cap, measured + bonus),
  };
}
