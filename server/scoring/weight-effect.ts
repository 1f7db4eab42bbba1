import type { ScoreName } from '#contract/calls/explanations.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { scoreOf } from './reasons.ts';
import { NOISE } from './standing.ts';
import { swapsBetween, type Cause } from './swaps.ts';
import type { DayInputs } from './types.ts';

export function isFromEdit({ kind, source, category }: Cause, earlier: DayInputs, later: DayInputs): boolean {
  if (source === undefined) return kind === 'weights' || kind === 'groups';
  // The first manual group gives every hotel a new source, though nothing more was measured.
  if (kind === 'source_added') return isManual(source) && !earlier.model[source]?.categories.length;
  return kind === 'source_lost' && category === undefined && !later.model[source];
}

/** The earlier day's facts under the later day's weights. A manual group that is new has its later level. */
export const underWeightsOf = (earlier: DayInputs, later: DayInputs): DayInputs =>
  swapsBetween(earlier, later)
    .filter(({ reason }) => isFromEdit(reason, earlier, later))
    .reduce((inputs, swap) => swap.apply(inputs), earlier);

/**
 * The points of a hotel's move between two days that came from edits of weights, manual groups and own sources. The rest is
 * its own move. It is 0 where the earlier facts have no score under either weights.
 */
export function weightEffect(earlier: DayInputs, later: DayInputs, name: ScoreName = 'overall'): number {
  const [before, after] = [scoreOf(earlier, name), scoreOf(underWeightsOf(earlier, later), name)];
  return before === null || after === null || Math.abs(after - before) < NOISE ? 0 : after - before;
}
