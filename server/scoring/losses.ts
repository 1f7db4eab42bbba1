import type { Figures, Loss, ScoreName } from '#contract/calls/explanations.ts';
import { AXES } from '#contract/catalogue/index.ts';
import { sum } from './curves.ts';
import { scoreCategories, type LevelsBySource, type ScoredCategory } from './score.ts';
import type { Measure, ScoringModel } from './types.ts';

export const axesOf = (name: ScoreName) => (name === 'overall' ? AXES : [name]);

export const figuresOf = ({ count, of, eventsByDay }: Measure): Figures => ({
  count,
  of,
  ...(eventsByDay && { events: sum(Object.values(eventsByDay)) }),
});

/** Where the points went, largest first. A category's lost points are split in proportion to its criteria's costs. */
export function lossesOf(model: ScoringModel, levels: LevelsBySource, name: ScoreName): Loss[] {
  const categories = scoreCategories(model, levels);
  const massOf = ({ mass }: ScoredCategory) => sum(axesOf(name).map((axis) => mass[axis]));
  const allMass = sum(categories.map(massOf));

  function split(scored: ScoredCategory): Loss[] {
    const { source, category, costs, kept } = scored;
    if (massOf(scored) === 0 || kept === 1) return [];

    const pointsPerCost = (100 * (massOf(scored) / allMass) * (1 - kept)) / sum(costs);
    return category.criteria.flatMap(({ id }, index) => {
      const points = pointsPerCost * (costs[index] ?? 0);
      const measure = levels[source]?.measures[id];
      const figures = measure && figuresOf(measure);
      return points > 0 ? [{ source, criterion: id, name: category.name, points, figures }] : [];
    });
  }

  return categories.flatMap(split).toSorted((one, other) => other.points - one.points);
}
