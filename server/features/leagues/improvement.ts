import { findCriterion, sourcesIn } from '#contract/catalogue/index.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { eventMeasure } from '#server/scoring/measures.ts';
import { scoreOf } from '#server/scoring/reasons.ts';
import { swapsBetween } from '#server/scoring/swaps.ts';
import type { DayInputs } from '#server/scoring/types.ts';

/** Events that merely fade move most scores by a little. */
const SMALLEST_IMPROVEMENT = 0.1;

const measuredScore = (inputs: DayInputs) => scoreOf({ ...inputs, bonus: 0, cap: NO_CAP }, 'overall');

/** Events and open items weigh less in a larger hotel, so a newly linked source of agents would lift the others too. */
function atSizeOf(earlier: DayInputs, later: DayInputs): DayInputs {
  const readings = { ...later.readings };
  for (const source of sourcesIn(later.model)) {
    const reading = readings[source];
    if (!reading) continue;
    const measures = Object.entries(reading.measures).map(([id, measure]) => {
      const size = earlier.readings[source]?.measures[id]?.of;
      const kind = findCriterion(source, id)?.unit.kind;
      const isBySize = kind === 'event' || kind === 'open';
      return [id, isBySize && size ? eventMeasure(measure.count, size) : measure] as const;
    });
    readings[source] = { ...reading, measures: Object.fromEntries(measures) };
  }
  return { ...later, readings };
}

/**
 * How far a hotel's own faults moved its score. The later day is scored again with the earlier day's weights,
 * sources and size, so no change to those alters the result. Nor do a bonus and a cap: the end of a cap would win
 * every month.
 */
export function ownMove(earlier: DayInputs, later: DayInputs): number {
  const likeEarlier = swapsBetween(later, earlier).reduce((inputs, swap) => swap.apply(inputs), later);
  const [before, after] = [measuredScore(earlier), measuredScore(atSizeOf(earlier, likeEarlier))];
  return before === null || after === null ? 0 : after - before;
}

/** Those that rose most, to two decimals. */
export function mostImproved<Hotel extends { points: number }>(hotels: Hotel[]): Hotel[] {
  const hundredths = ({ points }: Hotel) => Math.round(points * 100);
  const risen = hotels.filter(({ points }) => points >= SMALLEST_IMPROVEMENT);
  const best = Math.max(...risen.map(hundredths));
  return risen.filter((hotel) => hundredths(hotel) === best);
}
