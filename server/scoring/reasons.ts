import type { Reason, ScoreName } from '#contract/calls/explanations.ts';
import { AXES, criteriaOf, SOURCE_IDS, type SourceId } from '#contract/catalogue/index.ts';
import type { Calendar } from '#server/time/calendar.ts';
import { causeOf } from './causes.ts';
import { figuresOf } from './losses.ts';
import { windowOf } from './measures.ts';
import { score } from './score.ts';
import { NOISE } from './standing.ts';
import type { Measure, ModelCategory, Reading, Readings, ScoringModel } from './types.ts';

/** All that one day's scores are computed from. */
export interface DayInputs {
  model: ScoringModel;
  readings: Readings;
  bonus: number;
  cap: number;
}

/** Puts one of the later day's inputs in the place of the earlier day's. */
interface Swap {
  reason: Omit<Reason, 'points'>;
  apply(inputs: DayInputs): DayInputs;
}

/** The cap is an input of its own here, so the caps that the readings carry are passed over. */
export function scoreOf({ model, readings, bonus, cap }: DayInputs, name: ScoreName): number | null {
  const scores = score(model, readings);
  if (!scores) return null;
  return name === 'overall' ? Math.min(cap, scores.measured + bonus) : scores[name];
}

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
function modelSwap(earlier: DayInputs, later: DayInputs): Swap {
  const added = groupsOf(later).filter((group) => !hasGroup(earlier, group));
  const removed = groupsOf(earlier).filter((group) => !hasGroup(later, group));
  const isReweighted = weightsBut(removed, earlier) !== weightsBut(added, later);
  const name = [...added, ...removed].map((group) => group.name ?? group.id).join(', ') || undefined;

  const enter = (inputs: DayInputs, { id }: ModelCategory) =>
    withMeasure(inputs, 'manualEntries', id, later.readings.manualEntries?.measures[id]);
  return {
    reason: { kind: isReweighted ? 'weights' : 'groups', name },
    apply: (inputs) => added.reduce(enter, { ...inputs, model: later.model }),
  };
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

function criterionSwaps(source: SourceId, earlier: DayInputs, later: DayInputs, calendar: Calendar): Swap[] {
  const [was, is] = [earlier.readings[source], later.readings[source]];
  if (!was || !is) return [];

  const windowStart = windowOf({ asOf: new Date(is.arrivedAt), calendar }).first;
  const hasTimePassed = is.arrivedAt > was.arrivedAt;
  const catalogued = criteriaOf(source);
  return later.model[source].categories.flatMap(({ name, criteria }) =>
    criteria.flatMap(({ id }): Swap[] => {
      const before = was.measures[id] ?? nothingOf(is.measures[id]);
      const after = is.measures[id] ?? nothingOf(before);
      if (before.level === after.level) return [];

      const criterion = catalogued.find((known) => known.id === id);
      const movement = { before, after, windowStart, hasTimePassed };
      const kind = criterion ? causeOf(criterion, movement, source === 'sentinelOne') : 'toggle';
      const figures = { before: figuresOf(before), after: figuresOf(after) };
      return [
        {
          reason: { kind, source, criterion: id, name, figures },
          apply: (inputs) => withMeasure(inputs, source, id, after),
        },
      ];
    }),
  );
}

const valueSwap = (kind: 'bonus' | 'cap', earlier: DayInputs, later: DayInputs): Swap => ({
  reason: { kind, values: { before: earlier[kind], after: later[kind] } },
  apply: (inputs) => ({ ...inputs, [kind]: later[kind] }),
});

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
  let inputs = earlier;
  let reached = scoreOf(earlier, name);
  if (reached === null || scoreOf(later, name) === null) return [];

  const swaps = [
    modelSwap(earlier, later),
    ...sourceSwaps(earlier, later),
    ...SOURCE_IDS.flatMap((source) => criterionSwaps(source, earlier, later, calendar)),
    valueSwap('bonus', earlier, later),
    valueSwap('cap', earlier, later),
  ];
  const reasons: Reason[] = [];
  for (const swap of swaps) {
    inputs = swap.apply(inputs);
    // New weights may count none of the earlier sources. The difference then goes to the source that enters.
    const next: number = scoreOf(inputs, name) ?? reached;
    if (Math.abs(next - reached) < NOISE) continue;
    reasons.push({ ...swap.reason, points: next - reached });
    reached = next;
  }
  return reasons;
}

/** The reason that did most in the direction in which the score went. */
export function mainReason(reasons: Reason[], change: number): Reason | undefined {
  const direction = Math.sign(change);
  return reasons.toSorted((one, other) => direction * (other.points - one.points))[0];
}
