import type { Reason, ScoreName } from '#contract/calls/explanations.ts';
import { AXES, criteriaOf, SOURCE_IDS, type SourceId } from '#contract/catalogue/index.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { causeOf } from './causes.ts';
import { axesOf, figuresOf } from './losses.ts';
import { windowOf } from './measures.ts';
import { scoreCategories, setLevel, weightedScore, type ScoredCategory } from './score.ts';
import { NOISE } from './standing.ts';
import type { Measure, ModelCategory, ModelCriterion, Reading, Readings, ScoringModel } from './types.ts';

/** All that one day's scores are computed from. */
export interface DayInputs {
  model: ScoringModel;
  readings: Readings;
  bonus: number;
  cap: number;
}

type Cause = Omit<Reason, 'points'>;

/** Puts one of the later day's inputs in the place of the earlier day's. */
interface Swap {
  reason: Cause;
  apply(inputs: DayInputs): DayInputs;
}

/** The cap is an input of its own here, so the caps that the readings carry are passed over. */
function totalOf(
  categories: ScoredCategory[],
  { bonus, cap }: Pick<DayInputs, 'bonus' | 'cap'>,
  name: ScoreName,
) {
  const measured = weightedScore(categories, axesOf(name));
  return measured === null || name !== 'overall' ? measured : Math.min(cap, measured + bonus);
}

export const scoreOf = (inputs: DayInputs, name: ScoreName): number | null =>
  totalOf(scoreCategories(inputs.model, inputs.readings), inputs, name);

const withReading = (inputs: DayInputs, source: SourceId, reading?: Reading): DayInputs => ({
  ...inputs,
  readings: { ...inputs.readings, [source]: reading },
});

function withMeasure(inputs: DayInputs, source: SourceId, id: string, measure?: Measure): DayInputs {
  const reading = inputs.readings[source];
  if (!reading || !measure) return inputs;
  return withReading(inputs, source, { ...reading, measures: { ...reading.measures, [id]: measure } });
}

const groupsOf = ({ model }: DayInputs) => model.manualEntries.categories;
const hasGroup = (inputs: DayInputs, group: ModelCategory) =>
  groupsOf(inputs).some(({ id }) => id === group.id);

/** Every weight as comparable text, but for those of the given groups. */
const weightsBut = (groups: ModelCategory[], { model }: DayInputs) =>
  SOURCE_IDS.flatMap((source) => [
    model[source].scoringWeight,
    ...model[source].categories
      .filter((category) => !groups.includes(category))
      .map((category) => [AXES.map((axis) => category[axis]), category.criteria.map(({ weight }) => weight)]),
  ]).join();

/** A new group enters with its later level. */
function modelSwaps(earlier: DayInputs, later: DayInputs): Swap[] {
  if (earlier.model === later.model) return [];

  const added = groupsOf(later).filter((group) => !hasGroup(earlier, group));
  const removed = groupsOf(earlier).filter((group) => !hasGroup(later, group));
  const isReweighted = weightsBut(removed, earlier) !== weightsBut(added, later);
  const name = [...added, ...removed].map((group) => group.name ?? group.id).join(', ') || undefined;

  const enter = (inputs: DayInputs, { id }: ModelCategory) =>
    withMeasure(inputs, 'manualEntries', id, later.readings.manualEntries?.measures[id]);
  return [
    {
      reason: { kind: isReweighted ? 'weights' : 'groups', name },
      apply: (inputs) => added.reduce(enter, { ...inputs, model: later.model }),
    },
  ];
}

/** New sources enter before lost ones leave, so that the hotel is never left without a score between them. */
function sourceSwaps(earlier: DayInputs, later: DayInputs): Swap[] {
  const onlyIn = (one: DayInputs, other: DayInputs, kind: Reason['kind']) =>
    SOURCE_IDS.filter((source) => one.readings[source] && !other.readings[source]).map((source): Swap => ({
      reason: { kind, source },
      apply: (inputs) => withReading(inputs, source, later.readings[source]),
    }));
  return [...onlyIn(later, earlier, 'source_added'), ...onlyIn(earlier, later, 'source_lost')];
}

const nothingOf = (other?: Measure): Measure => ({ level: 0, count: 0, of: other?.of ?? 0 });

const CRITERIA = new Map(SOURCE_IDS.map((source) => [source, criteriaOf(source)]));

/** The criteria of a category whose level moved, each with the later level and why. */
function movedCriteria(
  { source, category }: ScoredCategory,
  earlier: DayInputs,
  later: DayInputs,
  calendar: Calendar,
) {
  const [was, is] = [earlier.readings[source], later.readings[source]];
  const moved: { criterion: ModelCriterion; level: number; reason: Cause }[] = [];
  if (!was || !is) return moved;

  const windowStart = windowOf({ asOf: new Date(is.arrivedAt), calendar }).first;
  const hasTimePassed = is.arrivedAt > was.arrivedAt;
  for (const criterion of category.criteria) {
    const { id } = criterion;
    const before = was.measures[id] ?? nothingOf(is.measures[id]);
    const after = is.measures[id] ?? nothingOf(before);
    if (before.level === after.level) continue;

    const catalogued = CRITERIA.get(source)?.find((known) => known.id === id);
    const movement = { before, after, windowStart, hasTimePassed };
    const kind = catalogued ? causeOf(catalogued, movement, source === 'sentinelOne') : 'toggle';
    const figures = { before: figuresOf(before), after: figuresOf(after) };
    moved.push({
      criterion,
      level: after.level,
      reason: { kind, source, criterion: id, name: category.name, figures },
    });
  }
  return moved;
}

/**
 * Why a score moved: the later day's inputs are swapped in one at a time, and each difference is one reason.
 * There are none when either day lacks that score.
 */
export function reasonsFor(
  earlier: DayInputs,
  later: DayInputs,
  name: ScoreName,
  calendar: Calendar,
): Reason[] {
  const start = scoreOf(earlier, name);
  if (start === null || scoreOf(later, name) === null) return [];

  const reasons: Reason[] = [];
  let reached = start;
  function note(cause: Cause, next: number | null) {
    // New weights may count none of the earlier sources. The difference then goes to the source that enters.
    if (next === null || Math.abs(next - reached) < NOISE) return;
    reasons.push({ points: next - reached, ...cause });
    reached = next;
  }

  let inputs = earlier;
  for (const swap of [...modelSwaps(earlier, later), ...sourceSwaps(earlier, later)]) {
    inputs = swap.apply(inputs);
    note(swap.reason, scoreOf(inputs, name));
  }

  // The categories are now the later day's, and only their levels are left to change.
  const categories = scoreCategories(inputs.model, inputs.readings);
  for (const scored of categories) {
    for (const { criterion, level, reason } of movedCriteria(scored, earlier, later, calendar)) {
      setLevel(scored, criterion, level);
      note(reason, totalOf(categories, inputs, name));
    }
  }

  for (const kind of ['bonus', 'cap'] as const) {
    inputs = { ...inputs, [kind]: later[kind] };
    note({ kind, values: { before: earlier[kind], after: later[kind] } }, totalOf(categories, inputs, name));
  }
  return reasons;
}

/** The reason that did most in the direction in which the score went. */
export function mainReason(reasons: Reason[], change: number): Reason | undefined {
  const direction = Math.sign(change);
  return reasons.toSorted((one, other) => direction * (other.points - one.points))[0];
}
