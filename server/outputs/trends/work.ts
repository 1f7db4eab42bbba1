// From the days' facts to the findings opened and fixed. No I/O.
import type { TrendStep, TrendWork, WorkFigures } from '#contract/calls/trends.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import type { DayFacts } from './day-facts.ts';
import type { HotelSet } from './hotel-set.ts';
import { isIn, overlapOf, stepsOver } from './range.ts';

/** `counts[n]` of the values are n. Of an even number of values, it is the mean of the middle two. */
function medianOf(counts: (number | undefined)[], total: number): number | null {
  if (total === 0) return null;
  function nth(place: number) {
    let seen = 0;
    return counts.findIndex((count = 0) => (seen += count) >= place);
  }
  return (nth(Math.ceil(total / 2)) + nth(Math.floor(total / 2) + 1)) / 2;
}

/** Null without a day, which is not the same as nothing having happened. */
function figuresOf(days: DayFacts[], hotels: HotelSet): WorkFigures | null {
  if (!days[0]) return null;

  const counts = { opened: 0, events: 0, fixed: 0, fixed_on_time: 0, fixed_late: 0 };
  const fixesByDays: number[] = [];
  for (const { opened, events, fixed, daysToFix, wereOnTime } of days) {
    counts.opened += hotels.count(opened);
    counts.events += hotels.count(events);
    fixed.forEach((id, index) => {
      if (!hotels.has(id)) return;
      const lasted = Number(daysToFix[index]);
      fixesByDays[lasted] = (fixesByDays[lasted] ?? 0) + 1;
      counts.fixed++;
      if (wereOnTime[index] !== null) counts[wereOnTime[index] ? 'fixed_on_time' : 'fixed_late']++;
    });
  }
  const withDueDay = counts.fixed_on_time + counts.fixed_late;
  return {
    from: days[0].day,
    ...counts,
    on_time_share: withDueDay > 0 ? counts.fixed_on_time / withDueDay : null,
    median_days_to_fix: medianOf(fixesByDays, counts.fixed),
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
  const covered = days.filter(({ day }) => day >= wholeFrom);
  const stretches = stepsOver(range, step).map((whole) => {
    const stretch = overlapOf(whole, range);
    const itsDays = covered.filter(({ day }) => isIn(day, stretch));
    return { from: stretch.first, to: stretch.last, figures: figuresOf(itsDays, hotels) };
  });
  return { whole_from: wholeFrom, step, stretches, total: figuresOf(covered, hotels) };
}
