// The score as a function of counts. A projection reads every fact again, which is too slow for the many sets of
// fixes that a plan weighs. But a level depends only on how many machines or threats are left in its criterion.
import { AXES, findCriterion, type SourceId } from '#contract/catalogue/index.ts';
import { LARGEST_BONUS } from '#contract/catalogue/quests.ts';
import { eventLevel, sum } from '#server/scoring/curves.ts';
import { shareMeasure } from '#server/scoring/measures.ts';
import { costOf, keptAfter, scoreCategories, type ScoredCategory } from '#server/scoring/score.ts';
import type { ModelCriterion } from '#server/scoring/types.ts';
import { faultsIn, groupsOf, type OpenFinding } from '../findings.ts';
import type { Hotel } from '../hotel.ts';
import type { Projection } from '../projection.ts';

/** A fix that a plan may tick. */
export interface Candidate extends OpenFinding {
  minutes: number;
}

/**
 * What counts as one in a category's levels: a machine, a threat, a subject or a manual entry. For each criterion it has the
 * fixes that clear it from that count, or undefined if it is not in it or cannot be cleared. Of two such lists, one
 * holds the other, as a critical application is also a high risk.
 */
export type Item = (Candidate[] | undefined)[];

export interface Category {
  items: Item[];
  /** What the score gains when so many items are cleared from each criterion. */
  pointsOf(this: void, cleared: number[]): number;
}

interface Quest {
  needs: Candidate[];
  bonus: number;
}

/** Before any cap, fixes gain the sum of the categories' points and of the bonuses, up to `bonusRoom`. */
export interface Gains {
  categories: Category[];
  quests: Quest[];
  bonusRoom: number;
}

/** The hotel with none of the candidates fixed, and with all of them. */
interface Extremes {
  none: Projection;
  all: Projection;
}

export const minutesOf = (fixes: Candidate[]) => fixes.reduce((total, { minutes }) => total + minutes, 0);

const kindOf = (source: SourceId, criterion: string) => findCriterion(source, criterion)?.unit.kind;

/** A share of machines counts each once, however many findings it has. */
const itemKeyOf = ({ spell }: OpenFinding) =>
  kindOf(spell.source, spell.criterion) === 'share' ? (spell.machine ?? spell.id) : spell.id;

/** A criterion's level by the number of items cleared. Undefined if no fix moves it, as with past events. */
function levelCurve(
  source: SourceId,
  { id, weight }: ModelCriterion,
  open: OpenFinding[],
  { none, all }: Extremes,
) {
  const reading = none.readings[source];
  const before = reading?.measures[id];
  if (!before || weight === 0 || reading.unmeasured?.includes(id)) return undefined;
  const direction = Math.sign((all.readings[source]?.measures[id]?.count ?? 0) - before.count);
  if (direction === 0) return undefined;

  // An item that stands for several faults is its criterion's only one.
  const first = open.find(({ spell, criteria }) => spell.source === source && criteria.includes(id));
  const step = direction * (first ? faultsIn(first.spell) : 1);
  return (cleared: number) => {
    const count = before.count + step * cleared;
    return kindOf(source, id) === 'open'
      ? eventLevel(count, before.of)
      : shareMeasure(count, before.of).level;
  };
}

const massOf = ({ mass }: ScoredCategory) => sum(AXES.map((axis) => mass[axis]));

/** The candidates for these findings. Undefined unless each has one. */
type Lookup = (findings: OpenFinding[]) => Candidate[] | undefined;

function toCategory(
  { source, category, costs, kept }: ScoredCategory,
  fullPoints: number,
  open: OpenFinding[],
  lookUp: Lookup,
  extremes: Extremes,
): Category[] {
  const curves = category.criteria.map((criterion) => levelCurve(source, criterion, open, extremes));
  const moving = category.criteria.flatMap((criterion, index) => {
    const levelAt = curves[index];
    return levelAt ? { ...criterion, levelAt } : [];
  });
  if (moving.length === 0) return [];

  // A held finding counts in no level, so it keeps no machine in one.
  const counted = open.filter(
    ({ spell, criteria, is_held }) =>
      spell.source === source && !is_held && moving.some(({ id }) => criteria.includes(id)),
  );
  const items = groupsOf(counted, itemKeyOf).map((own) =>
    moving.map(({ id }) => lookUp(own.filter(({ criteria }) => criteria.includes(id)))),
  );

  const keptByRest = keptAfter(costs.filter((_cost, index) => !curves[index]));
  const keptBy = moving.map(({ weight, levelAt }) =>
    Array.from({ length: items.length + 1 }, (_, cleared) => 1 - costOf(weight, levelAt(cleared))),
  );
  function pointsOf(cleared: number[]) {
    let keptThen = keptByRest;
    for (let index = 0; index < keptBy.length; index++) keptThen *= keptBy[index]?.[cleared[index] ?? 0] ?? 1;
    return fullPoints * (keptThen - kept);
  }
  return items.length > 0 ? [{ items, pointsOf }] : [];
}

/** Of equally good items, a plan takes the one that comes first in `open`. */
export function gainsOf(
  { model, open }: Pick<Hotel, 'model' | 'open'>,
  candidates: Candidate[],
  extremes: Extremes,
): Gains {
  const byId = new Map(candidates.map((candidate) => [candidate.spell.id, candidate]));
  const lookUp: Lookup = (findings) => {
    const found = findings.map(({ spell }) => byId.get(spell.id));
    return found.length > 0 && found.every((each) => each !== undefined) ? found : undefined;
  };

  const { none, all } = extremes;
  const scored = scoreCategories(model, none.readings);
  const allMass = sum(scored.map(massOf));
  return {
    categories: scored
      .filter((each) => massOf(each) > 0)
      .flatMap((each) => toCategory(each, (100 * massOf(each)) / allMass, open, lookUp, extremes)),
    quests: all.completed.flatMap(({ id, needs, bonus }) => {
      const fixes = lookUp(needs);
      const isToEarn = bonus > 0 && !none.completed.some((other) => other.id === id);
      return fixes && isToEarn ? { needs: fixes, bonus } : [];
    }),
    bonusRoom: LARGEST_BONUS - (none.scores?.bonus ?? 0),
  };
}
