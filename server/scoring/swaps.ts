// The steps of an explanation that change what is scored: the model, the sources and the criteria.
import type { Reason } from '#contract/calls/explanations.ts';
import { AXES, entriesIn, isManual, isVendor, sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { addedCriteria } from './additions.ts';
import { weightsOf } from './model.ts';
import type { DayInputs, ModelCategory, Reading, ScoringModel } from './types.ts';

export type Cause = Omit<Reason, 'points'>;

/** Replaces one of the earlier day's inputs with the later day's. */
interface Swap {
  reason: Cause;
  apply(inputs: DayInputs): DayInputs;
}

const withReading = (inputs: DayInputs, source: SourceId, reading?: Reading): DayInputs => ({
  ...inputs,
  readings: { ...inputs.readings, [source]: reading },
});

/** Starts to count a criterion, at its later level. */
function withCriterion(inputs: DayInputs, later: DayInputs, source: SourceId, id: string): DayInputs {
  const reading = inputs.readings[source];
  if (!reading) return inputs;
  const measure = later.readings[source]?.measures[id];
  return withReading(inputs, source, {
    ...reading,
    measures: measure ? { ...reading.measures, [id]: measure } : reading.measures,
    unmeasured: reading.unmeasured?.filter((other) => other !== id),
    // A new manual group, whose one criterion has its id, may not apply from the start.
    ...(later.readings[source]?.notApplicable?.includes(id) && {
      notApplicable: [...(reading.notApplicable ?? []), id],
    }),
  });
}

/** The list in which a new criterion waits for its first data. A check is a whole category, and has its share at once. */
const waitingListOf = (source: SourceId) => (isVendor(source) ? 'unmeasured' : 'notMeasured');

/** The criteria that only the later model has, in each source that has any. */
type Additions = Map<SourceId, string[]>;

const additionsOf = (earlier: ScoringModel, later: ScoringModel): Additions =>
  new Map(
    sourcesIn(later)
      .map((source) => [source, addedCriteria(earlier, later, source)] as const)
      .filter(([, added]) => added.length > 0),
  );

/** A new manual group enters with its later level. Any other new criterion waits for a swap of its own. */
function withModel(earlier: DayInputs, later: DayInputs, additions: Additions): DayInputs {
  // A source that the later model lacks keeps its weights until it leaves as a lost source.
  let inputs = { ...earlier, model: { ...earlier.model, ...later.model } };
  for (const [source, added] of additions) {
    const reading = earlier.readings[source];
    if (!reading) continue;
    const list = waitingListOf(source);
    inputs = isManual(source)
      ? added.reduce((sofar, id) => withCriterion(sofar, later, source, id), inputs)
      : withReading(inputs, source, { ...reading, [list]: [...(reading[list] ?? []), ...added] });
  }
  return inputs;
}

const byId = <Item extends { id: string }>(items: Item[], id: string) => items.find((item) => item.id === id);

function isCategoryReweighted(before: ModelCategory, after = before): boolean {
  return (
    AXES.some((axis) => before[axis] !== after[axis]) ||
    before.criteria.some(({ id, weight }) => weight !== (byId(after.criteria, id)?.weight ?? weight))
  );
}

/** Whether a weight that both models have differs. What was added or removed is not an edit. */
const isReweighted = (earlier: ScoringModel, later: ScoringModel) =>
  entriesIn(earlier).some(([source, was]) => {
    const { scoringWeight, categories } = later[source] ?? was;
    return (
      was.scoringWeight !== scoringWeight ||
      was.categories.some((before) => isCategoryReweighted(before, byId(categories, before.id)))
    );
  });

/** The manual groups and checks that only the first model has, in the sources that both have. */
const namedOnlyIn = (one: ScoringModel, other: ScoringModel) =>
  entriesIn(one).flatMap(([source, { categories }]) => {
    const others = other[source]?.categories;
    return isVendor(source) || !others ? [] : categories.filter(({ id }) => !byId(others, id));
  });

function modelCause(earlier: ScoringModel, later: ScoringModel): Cause {
  const groups = [...namedOnlyIn(later, earlier), ...namedOnlyIn(earlier, later)];
  const name = groups.map((group) => group.name ?? group.id).join(', ') || undefined;
  return { kind: isReweighted(earlier, later) ? 'weights' : 'groups', name };
}

interface ModelChange {
  later: ScoringModel;
  cause: Cause;
  additions: Additions;
}

/** By the earlier model. Every hotel of a day has the same two, so they are compared once. */
const changes = new WeakMap<ScoringModel, ModelChange>();

function changeBetween(earlier: ScoringModel, later: ScoringModel): ModelChange {
  const known = changes.get(earlier);
  if (known?.later === later) return known;
  const change = { later, cause: modelCause(earlier, later), additions: additionsOf(earlier, later) };
  changes.set(earlier, change);
  return change;
}

/** New sources enter before lost ones leave, so that the hotel is never left without a score between them. */
function sourceSwaps(earlier: DayInputs, later: DayInputs): Swap[] {
  const onlyIn = (one: DayInputs, other: DayInputs, kind: Reason['kind']) =>
    sourcesIn(one.model)
      .filter((source) => one.readings[source] && !other.readings[source])
      .map((source): Swap => ({
        reason: { kind, source },
        apply: (inputs) => withReading(inputs, source, later.readings[source]),
      }));
  return [...onlyIn(later, earlier, 'source_added'), ...onlyIn(earlier, later, 'source_lost')];
}

/** One swap for each vendor criterion that the later day measures and the earlier does not. */
function criterionSwaps(earlier: DayInputs, later: DayInputs, additions?: Additions): Swap[] {
  return sourcesIn(later.model).flatMap((source) => {
    const [was, is] = [earlier.readings[source], later.readings[source]];
    if (!was || !is || !isVendor(source)) return [];
    return [...(was.unmeasured ?? []), ...(additions?.get(source) ?? [])]
      .filter((id) => !is.unmeasured?.includes(id))
      .map((criterion): Swap => ({
        reason: { kind: 'criterion_added', source, criterion },
        apply: (inputs) => withCriterion(inputs, later, source, criterion),
      }));
  });
}

/** The lists by which a reading leaves a category out. */
type Omission = 'notMeasured' | 'notApplicable';

/** Makes a category count or not as on the later day, with that day's levels. */
function withCategory(
  inputs: DayInputs,
  source: SourceId,
  category: ModelCategory,
  later: Reading,
  omission: Omission,
): DayInputs {
  const reading = inputs.readings[source];
  if (!reading) return inputs;
  const isOwn = ([id]: [string, unknown]) => byId(category.criteria, id) !== undefined;
  return withReading(inputs, source, {
    ...reading,
    measures: { ...reading.measures, ...Object.fromEntries(Object.entries(later.measures).filter(isOwn)) },
    [omission]: [
      ...(reading[omission] ?? []).filter((id) => id !== category.id),
      ...(later[omission] ?? []).filter((id) => id === category.id),
    ],
  });
}

/** A category that its vendor starts or stops measuring is explained as a part of a source that came or went. */
const measuringCause = ({ id }: ModelCategory, isOmitted: boolean): Cause => ({
  kind: isOmitted ? 'source_lost' : 'source_added',
  category: id,
});

const applyingCause = ({ id, name }: ModelCategory, isOmitted: boolean): Cause => ({
  kind: isOmitted ? 'not_applicable' : 'applicable',
  category: id,
  name,
});

/** One swap for each category that only one of the two days leaves out. */
function categorySwaps(earlier: DayInputs, later: DayInputs, omission: Omission): Swap[] {
  const causeOf = omission === 'notMeasured' ? measuringCause : applyingCause;
  const isOmitted = (reading: Reading, { id }: ModelCategory) => reading[omission]?.includes(id) ?? false;
  return sourcesIn(later.model).flatMap((source) => {
    const [was, is] = [earlier.readings[source], later.readings[source]];
    if (!was || !is || !(was[omission] || is[omission])) return [];
    return weightsOf(later.model, source)
      .categories.filter((category) => isOmitted(was, category) !== isOmitted(is, category))
      .map((category): Swap => ({
        reason: { ...causeOf(category, isOmitted(is, category)), source },
        apply: (inputs) => withCategory(inputs, source, category, is, omission),
      }));
  });
}

/** After these, the earlier day scores the same categories and criteria as the later one. */
export function swapsBetween(earlier: DayInputs, later: DayInputs): Swap[] {
  const change = earlier.model === later.model ? undefined : changeBetween(earlier.model, later.model);
  const remodel = (inputs: DayInputs) => (change ? withModel(inputs, later, change.additions) : inputs);
  return [
    ...(change ? [{ reason: change.cause, apply: remodel }] : []),
    ...sourceSwaps(earlier, later),
    ...categorySwaps(remodel(earlier), later, 'notMeasured'),
    ...categorySwaps(earlier, later, 'notApplicable'),
    ...criterionSwaps(earlier, later, change?.additions),
  ];
}
