import type { Reason, ScoreName } from '#contract/calls/explanations.ts';
import { findCriterion, isManual, type SourceId } from '#contract/catalogue/index.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { causeOf, type Movement } from './causes.ts';
import { sum } from './curves.ts';
import { axesOf, figuresOf } from './losses.ts';
import { windowOf } from './measures.ts';
import { scoreCategories, setLevel, weightedScore, type ScoredCategory } from './score.ts';
import { NOISE } from './standing.ts';
import { swapsBetween } from './swaps.ts';
import type { DayInputs, Measure, ModelCriterion } from './types.ts';

/** How far a decision on a false positive moved a level. */
export interface Ruling {
  source: SourceId;
  criterion: string;
  change: number;
}

/** The later of two days, with the decisions that were made between them. */
export interface LaterDay extends DayInputs {
  rulings?: Ruling[];
}

/** The cap is an input of its own here, so the caps that the readings carry are ignored. */
export function scoreIn(
  categories: ScoredCategory[],
  { bonus, cap }: Pick<DayInputs, 'bonus' | 'cap'>,
  name: ScoreName,
) {
  const measured = weightedScore(categories, axesOf(name));
  return measured === null || name !== 'overall' ? measured : Math.min(cap, measured + bonus);
}

export const scoreOf = (inputs: DayInputs, name: ScoreName): number | null =>
  scoreIn(scoreCategories(inputs.model, inputs.readings), inputs, name);

const nothingOf = (other?: Measure): Measure => ({ level: 0, count: 0, of: other?.of ?? 0 });

function kindOf(source: SourceId, id: string, movement: Movement): Reason['kind'] {
  if (isManual(source)) return 'toggle';
  const criterion = findCriterion(source, id);
  if (!criterion) throw new Error(`The criterion ${source}.${id} is not in the catalogue`);
  return causeOf(criterion, movement);
}

/** The part of a level's move that decisions on false positives account for. */
function ruledPart({ rulings = [] }: LaterDay, source: SourceId, id: string, move: number): number {
  if (rulings.length === 0) return 0;
  const own = rulings.filter((ruling) => ruling.source === source && ruling.criterion === id);
  const ruled = sum(own.map(({ change }) => change));
  return move < 0 ? Math.min(0, Math.max(move, ruled)) : Math.max(0, Math.min(move, ruled));
}

const UPHELD = { kind: 'closed', false_positive: 'upheld' } as const;
const REVOKED = { kind: 'found', false_positive: 'revoked' } as const;

/** The steps by which a category's levels moved, each with the level that it reached and why. They have no points yet. */
function movedCriteria(
  { source, category }: ScoredCategory,
  earlier: DayInputs,
  later: LaterDay,
  calendar: Calendar,
) {
  const [was, is] = [earlier.readings[source], later.readings[source]];
  const moved: { criterion: ModelCriterion; level: number; reason: Reason }[] = [];
  if (!was || !is) return moved;

  const windowStart = windowOf({ asOf: new Date(is.arrivedAt), calendar }).first;
  const hasTimePassed = is.arrivedAt > was.arrivedAt;
  for (const criterion of category.criteria) {
    const { id } = criterion;
    const before = was.measures[id] ?? nothingOf(is.measures[id]);
    const after = is.measures[id] ?? nothingOf(before);
    if (before.level === after.level) continue;

    const figures = { before: figuresOf(before), after: figuresOf(after) };
    const reasonOf = (kind: Reason['kind']): Reason => ({
      points: 0,
      kind,
      source,
      criterion: id,
      name: category.name,
      figures,
    });
    const ruled = ruledPart(later, source, id, after.level - before.level);
    const wasRuledOut = ruled !== 0 && (findCriterion(source, id)?.isGood ? ruled > 0 : ruled < 0);
    if (ruled !== 0) {
      const { kind, false_positive } = wasRuledOut ? UPHELD : REVOKED;
      moved.push({ criterion, level: before.level + ruled, reason: { ...reasonOf(kind), false_positive } });
    }
    const movement = { before, after, windowStart, hasTimePassed, wasRuledOut };
    const kind = is.expired?.includes(id) ? 'expired' : kindOf(source, id, movement);
    moved.push({ criterion, level: after.level, reason: reasonOf(kind) });
  }
  return moved;
}

/**
 * Why a score moved: the later day's inputs are swapped in one at a time, and each difference is one reason.
 * The later day must have that score. Undefined when the earlier lacks it.
 */
export function explainMove(earlier: DayInputs, later: LaterDay, name: ScoreName, calendar: Calendar) {
  let categories = scoreCategories(earlier.model, earlier.readings);
  const start = scoreIn(categories, earlier, name);
  if (start === null) return undefined;

  const reasons: Reason[] = [];
  let reached = start;
  function note(reason: Reason, next: number | null) {
    // New weights may leave no score at all. The difference then goes to the next source that is added.
    if (next === null || Math.abs(next - reached) < NOISE) return;
    reason.points = next - reached;
    reasons.push(reason);
    reached = next;
  }

  let inputs = earlier;
  for (const swap of swapsBetween(earlier, later)) {
    inputs = swap.apply(inputs);
    categories = scoreCategories(inputs.model, inputs.readings);
    note({ points: 0, ...swap.reason }, scoreIn(categories, inputs, name));
  }

  // The categories are now the later day's, and only their levels are left to change.
  for (const scored of categories) {
    for (const { criterion, level, reason } of movedCriteria(scored, earlier, later, calendar)) {
      setLevel(scored, criterion, level);
      note(reason, scoreIn(categories, inputs, name));
    }
  }

  for (const kind of ['bonus', 'cap'] as const) {
    inputs = { ...inputs, [kind]: later[kind] };
    note(
      { points: 0, kind, values: { before: earlier[kind], after: later[kind] } },
      scoreIn(categories, inputs, name),
    );
  }
  return { start, reasons };
}

/** There are none when either day lacks that score. */
export function reasonsFor(
  earlier: DayInputs,
  later: LaterDay,
  name: ScoreName,
  calendar: Calendar,
): Reason[] {
  if (scoreOf(later, name) === null) return [];
  return explainMove(earlier, later, name, calendar)?.reasons ?? [];
}

/** The largest reason in the direction in which the score moved. */
export function mainReason(reasons: Reason[], change: number): Reason | undefined {
  const direction = Math.sign(change);
  return reasons.toSorted((one, other) => direction * (other.points - one.points))[0];
}
