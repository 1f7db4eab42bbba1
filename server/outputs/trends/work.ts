// From the days' facts to the findings opened and fixed. No I/O.
import type { TrendStep, TrendWork, WorkFigures } from '#contract/calls/trends.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { sum } from '#server/scoring/curves.ts';
import type { DayFacts } from './day-facts.ts';
import type { HotelSet } from './hotel-set.ts';
import { isIn, overlapOf, stepsOver } from './range.ts';

/** A day's work at these hotels. It is counted once, for its stretch and for the total. */
function tallyOf({ day, opened, events, fixed, daysToFix, wereOnTime }: DayFacts, hotels: HotelSet) {
  const lasted: number[] = [];
  let [onTime, late] = [0, 0];
  for (let index = 0; index < fixed.length; index++) {
    if (!hotels.has(Number(fixed[index]))) continue;
    lasted.push(Number(daysToFix[index]));
    if (wereOnTime[index] === true) onTime++;
    if (wereOnTime[index] === false) late++;
  }
  return { day, opened: hotels.count(opened), events: hotels.count(events), lasted, onTime, late };
}

type Tally = ReturnType<typeof tallyOf>;

/** Of an even number of values, it is the mean of the middle two. */
function medianOf(lists: number[][]): number | null {
  const sorted = Int32Array.from(([] as number[]).concat(...lists)).toSorted();
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

/** Null without a day, which is not the same as nothing having happened. */
function figuresOf(days: Tally[]): WorkFigures | null {
  if (!days[0]) return null;
  const total = (key: 'opened' | 'events' | 'onTime' | 'late') => sum(days.map((day) => day[key]));
  const [onTime, late] = [total('onTime'), total('late')];
  return {
    from: days[0].day,
    opened: total('opened'),
    events: total('events'),
    fixed: sum(days.map(({ lasted }) => lasted.length)),
    fixed_on_time: onTime,
    fixed_late: late,
    on_time_share: onTime + late > 0 ? onTime / (onTime + late) : null,
    median_days_to_fix: medianOf(days.map(({ lasted }) => lasted)),
  };
}

interface Question {
  range: Period;
  step: TrendStep;
  hotels: HotelSet;
  wholeFrom: Day;
}

export function workOf(
  days: DayFacts[],
  { range, step, hotels, wholeFrom }: Question,
): Omit<TrendWork, 'backlog'> {
  const covered = days.filter(({ day }) => day >= wholeFrom).map((day) => tallyOf(day, hotels));
  const stretches = stepsOver(range, step).map((whole) => {
    const stretch = overlapOf(whole, range);
    const itsDays = covered.filter(({ day }) => isIn(day, stretch));
    return { from: stretch.first, to: stretch.last, figures: figuresOf(itsDays) };
  });
  return { whole_from: wholeFrom, step, stretches, total: figuresOf(covered) };
}
