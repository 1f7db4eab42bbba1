// What rolling back one change does to today's weights.
import type { Difference } from '#contract/calls/weight-history.ts';
import { differencesBetween } from './differences.ts';
import type { ScoringModel } from './types.ts';

/**
 * Puts back the value that `difference` replaced, and returns the one that was there. Undefined where it cannot:
 * a manual group's making, name, direction and deletion decide what its ticks mean, a check's deletion takes its results
 * with it, and additions are the product's.
 */
function putBack(model: ScoringModel, difference: Difference): number | boolean | undefined {
  const source = model[difference.source];
  if (!source) return undefined;
  function swap<Key extends string>(holder: Record<Key, number> | undefined, key: Key, value: number) {
    const present = holder?.[key];
    if (holder) holder[key] = value;
    return present;
  }

  if (difference.kind === 'source_weight') return swap(source, 'scoringWeight', difference.from);
  if (difference.kind === 'category_value') {
    const category = source.categories.find(({ id }) => id === difference.category);
    return swap(category, difference.axis, difference.from);
  }
  if (difference.kind === 'criterion_weight') {
    const criteria = source.categories.flatMap((category) => category.criteria);
    return swap(
      criteria.find(({ id }) => id === difference.criterion),
      'weight',
      difference.from,
    );
  }
  if (difference.kind !== 'expected') return undefined;

  const present = source.isExpected ?? false;
  if (difference.from) source.isExpected = true;
  else delete source.isExpected;
  return present;
}

/** Today's model with the values that one change replaced. Whatever else was edited since stays. */
export function planRollback(current: ScoringModel, change: Difference[]) {
  const model = structuredClone(current);
  const kept: Difference[] = [];
  const editedSince = structuredClone(current);
  for (const difference of change) {
    const present = putBack(model, difference);
    if (present === undefined) kept.push(difference);
    else if ('to' in difference && present !== difference.to) putBack(editedSince, difference);
  }
  return {
    model,
    restores: differencesBetween(current, model),
    edited_since: differencesBetween(current, editedSince),
    kept,
  };
}
