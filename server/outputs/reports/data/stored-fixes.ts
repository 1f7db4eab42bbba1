// The best fixes of a stored day, from its levels alone. A fix list reads its hotel's facts, which are only ever
// today's, and too slow to read for every hotel.
import type { Worth } from '#contract/calls/fixes.ts';
import { entriesIn, findCriterion, isManual, type SourceId } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import type { StoredDay } from '#server/features/explanations/stored-days.ts';
import { NO_CAP, sum } from '#server/scoring/curves.ts';
import { keptAfter, score, scoreCategories, type ScoredCategory } from '#server/scoring/score.ts';
import { NOISE, withoutCap } from '#server/scoring/standing.ts';
import type { ModelCategory, ModelCriterion } from '#server/scoring/types.ts';

const BEST_FIXES = 5;

type ScoredHotel = Pick<StoredDay, 'model' | 'readings' | 'bonus'>;

/** All that can be fixed in one category. Its criteria overlap, so a day's levels cannot price them apart. */
export interface StoredFix extends Worth {
  source: SourceId;
  category: string;
  /** A manual group's or a check's, on that day. */
  name?: string;
  /** How many hotels would gain. */
  hotels: number;
}

interface Gain {
  source: SourceId;
  category: ModelCategory;
  points: number;
  /** Once no cap holds it back. */
  full: number;
}

const massOf = ({ mass }: ScoredCategory) => mass.awareness + mass.compliance + mass.experience;

const kindOf = (source: SourceId, { id }: ModelCriterion) => findCriterion(source, id)?.unit.kind;

/** Events and requests have happened, and a criterion with no minutes has no action that ends it. */
function isFixable(source: SourceId, criterion: ModelCriterion): boolean {
  if (isManual(source)) return true;
  const fault = findCriterion(source, findCriterion(source, criterion.id)?.opposite ?? criterion.id);
  return fault?.minutes !== undefined && (fault.unit.kind === 'share' || fault.unit.kind === 'open');
}

/**
 * What each category's fixes gain at one hotel. Its score is linear in what a category keeps, so no fix needs all
 * the others scored again.
 */
function gainsAt({ model, readings, bonus }: ScoredHotel): Gain[] {
  const before = score(model, readings, bonus);
  if (!before) return [];
  const categories = scoreCategories(model, readings);
  const allMass = sum(categories.map(massOf));
  const caps = entriesIn(readings).filter(([, { cap }]) => cap < NO_CAP);
  const capWithout = (lifted: SourceId) =>
    Math.min(NO_CAP, ...caps.flatMap(([source, { cap }]) => (source === lifted ? [] : cap)));

  return categories.map((scored) => {
    const { source, category, costs, kept } = scored;
    const fixed = category.criteria.filter((criterion) => isFixable(source, criterion));
    const left = category.criteria.map((criterion, index) =>
      fixed.includes(criterion) ? 0 : (costs[index] ?? 0),
    );
    const measured = before.measured + (100 * massOf(scored) * (keptAfter(left) - kept)) / allMass;
    const uncapped = withoutCap({ ...before, measured });
    // A cap that a fix can lift rests on something that is still open.
    const cap = fixed.some((criterion) => kindOf(source, criterion) === 'open')
      ? capWithout(source)
      : before.cap;
    const points = Math.min(cap, uncapped) - before.overall;
    return { source, category, points, full: Math.max(points, uncapped - withoutCap(before)) };
  });
}

const fullPoints = ({ points, points_after_cap = points }: Worth) => points_after_cap;

/** Best first, in points of the mean over these records, which are of one day and so share their model. */
export function bestFixesOf(hotels: ScoredHotel[]): StoredFix[] {
  const gains = hotels.flatMap((hotel) => gainsAt(hotel).filter(({ full }) => full > NOISE));
  const byCategory = groupBy(gains, ({ source, category }) => `${source} ${category.id}`);
  return [...byCategory.values()]
    .map((alike): StoredFix => {
      const [{ source, category }] = alike;
      const points = sum(alike.map((gain) => gain.points)) / hotels.length;
      const full = sum(alike.map((gain) => gain.full)) / hotels.length;
      return {
        source,
        category: category.id,
        name: category.name,
        hotels: alike.length,
        points,
        ...(full > points + NOISE && { points_after_cap: full }),
      };
    })
    .toSorted((one, other) => other.points - one.points || fullPoints(other) - fullPoints(one))
    .slice(0, BEST_FIXES);
}
