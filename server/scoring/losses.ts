import type { Figures, Loss, ScoreName } from '#contract/calls/explanations.ts';
import { AXES } from '#contract/catalogue/index.ts';
import { sum } from './curves.ts';
import { scoreCategories, type LevelsBySource, type ScoredCategory } from './score.ts';
import type { Measure, ScoringModel } from './types.ts';

export const axesOf = (name: ScoreName) => (name === 'overall' ? AXES : [name]);

export const figuresOf = ({ count, of, eventsByDay }: Measure): Figures =>
  eventsByDay ? { count, of, events: sum(Object.values(eventsByDay)) } : { count, of };

const EXPIRED: Figures = { count: 0, of: 1, is_expired: true };

/** Where the points went, largest first. A category's lost points are split in proportion to its criteria's costs. */
export function lossesIn(categories: ScoredCategory[], levels: LevelsBySource, name: ScoreName): Loss[] {
  const massOf = ({ mass }: ScoredCategory) => sum(axesOf(name).map((axis) => mass[axis]));
  const allMass = sum(categories.map(massOf));

  const losses: Loss[] = [];
  for (const scored of categories) {
    const { source, category, costs, kept } = scored;
    const mass = massOf(scored);
    if (mass === 0 || kept === 1) continue;

    const pointsPerCost = (100 * (mass / allMass) * (1 - kept)) / sum(costs);
    for (const [index, { id }] of category.criteria.entries()) {
      const points = pointsPerCost * (costs[index] ?? 0);
      const measure = levels[source]?.measures[id];
      if (points > 0)
        losses.push({
          source,
          criterion: id,
          name: category.name,
          points,
          figures: levels[source]?.expired?.includes(id) ? EXPIRED : measure && figuresOf(measure),
        });
    }
  }
  return losses.toSorted((one, other) => other.points - one.points);
}

export const lossesOf = (model: ScoringModel, levels: LevelsBySource, name: ScoreName): Loss[] =>
  lossesIn(scoreCategories(model, levels), levels, name);
