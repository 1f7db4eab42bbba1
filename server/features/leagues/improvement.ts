import { NO_CAP } from '#server/scoring/curves.ts';
import { scoreOf } from '#server/scoring/reasons.ts';
import { swapsBetween } from '#server/scoring/swaps.ts';
import type { DayInputs } from '#server/scoring/types.ts';

/** Events that merely fade move most scores by a little. */
const SMALLEST_IMPROVEMENT = 0.1;

const measuredScore = (inputs: DayInputs) => scoreOf({ ...inputs, bonus: 0, cap: NO_CAP }, 'overall');

/**
 * How far a hotel's own faults moved its score. The earlier day is scored again with the later day's weights and
 * sources, so neither counts. Nor do a bonus and a cap: the end of a cap would win every month.
 */
export function ownMove(earlier: DayInputs, later: DayInputs): number {
  const likeLater = swapsBetween(earlier, later).reduce((inputs, swap) => swap.apply(inputs), earlier);
  const [before, after] = [measuredScore(likeLater), measuredScore(later)];
  return before === null || after === null ? 0 : after - before;
}

/** Those that rose most, to two decimals. */
export function mostImproved<Hotel extends { points: number }>(hotels: Hotel[]): Hotel[] {
  const hundredths = ({ points }: Hotel) => Math.round(points * 100);
  const risen = hotels.filter(({ points }) => points >= SMALLEST_IMPROVEMENT);
  const best = Math.max(...risen.map(hundredths));
  return risen.filter((hotel) => hundredths(hotel) === best);
}
