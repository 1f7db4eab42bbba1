// What one version of the weights changed from another.
import type { Difference } from '#contract/calls/weight-history.ts';
import { AXES, entriesIn, isManual, isVendor, type SourceId } from '#contract/catalogue/index.ts';
import type { ModelCategory, ModelSource, ScoringModel } from './types.ts';

const byId = <Item extends { id: string }>(items: Item[], id: string) => items.find((item) => item.id === id);

const deducts = ({ criteria }: ModelCategory) => criteria.some(({ weight }) => weight < 0);

const placeOf = (source: SourceId, { id, name }: ModelCategory) => ({ source, category: id, name });

function wholeGroup(
  kind: 'group_added' | 'group_removed',
  source: SourceId,
  group: ModelCategory,
): Difference {
  const { awareness, compliance, experience } = group;
  return { kind, ...placeOf(source, group), values: { awareness, compliance, experience } };
}

const axisValues = (source: SourceId, before: ModelCategory, after: ModelCategory) =>
  AXES.map((axis): Difference => ({
    kind: 'category_value',
    ...placeOf(source, after),
    axis,
    from: before[axis],
    to: after[axis],
  }));

const criterionWeights = (source: SourceId, before: ModelCategory | undefined, after: ModelCategory) =>
  after.criteria.map(({ id: criterion, weight: to }): Difference => {
    const from = byId(before?.criteria ?? [], criterion)?.weight;
    return from === undefined
      ? { kind: 'criterion_added', source, criterion, to }
      : { kind: 'criterion_weight', source, criterion, from, to };
  });

/** Manual groups and checks, which admins add, name and delete. */
function namedCategories(source: SourceId, before: ModelSource, after: ModelSource): Difference[] {
  const present = after.categories.flatMap((group): Difference[] => {
    const was = byId(before.categories, group.id);
    if (!was) return [wholeGroup('group_added', source, group)];
    const place = placeOf(source, group);
    return [
      { kind: 'group_renamed', ...place, from: was.name ?? was.id, to: group.name ?? group.id },
      ...(isManual(source)
        ? [{ kind: 'group_deducts', ...place, from: deducts(was), to: deducts(group) } as const]
        : criterionWeights(source, was, group)),
      ...axisValues(source, was, group),
    ];
  });
  const removed = before.categories.filter(({ id }) => !byId(after.categories, id));
  return [...present, ...removed.map((group) => wholeGroup('group_removed', source, group))];
}

const vendorCategories = (source: SourceId, before: ModelSource, after: ModelSource) =>
  after.categories.flatMap((category) => {
    const was = byId(before.categories, category.id);
    return [...(was ? axisValues(source, was, category) : []), ...criterionWeights(source, was, category)];
  });

function compareSource(source: SourceId, before: ModelSource | undefined, after: ModelSource): Difference[] {
  if (!before) return [{ kind: 'source_added', source, to: after.scoringWeight }];
  return [
    { kind: 'source_renamed', source, from: before.name ?? '', to: after.name ?? '' },
    { kind: 'source_weight', source, from: before.scoringWeight, to: after.scoringWeight },
    { kind: 'expected', source, from: before.isExpected ?? false, to: after.isExpected ?? false },
    ...(isVendor(source) ? vendorCategories : namedCategories)(source, before, after),
  ];
}

/** In the later model's order, and then the sources that it lacks. */
export const differencesBetween = (earlier: ScoringModel, later: ScoringModel): Difference[] => [
  ...entriesIn(later)
    .flatMap(([source, weights]) => compareSource(source, earlier[source], weights))
    .filter((difference) => !('from' in difference) || difference.from !== difference.to),
  ...entriesIn(earlier).flatMap(([source]): Difference[] =>
    later[source] ? [] : [{ kind: 'source_removed', source }],
  ),
];
