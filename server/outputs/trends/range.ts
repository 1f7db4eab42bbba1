import { DateTime } from 'luxon';
import { DEFAULT_TREND_DAYS, MOST_TREND_DAYS, type TrendStep } from '#contract/calls/trends.ts';
import { checkOrder } from '#server/features/findings/refusals.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { addDays, daysBetween, type Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';

const MOST_DAYS_BY_WEEK = 184;
/** Nothing was recorded this early, and a mistyped year should be told so. */
const EARLIEST_DAY = '2000-01-01';

const lengthOf = ({ first, last }: Period) => daysBetween(first, last) + 1;

/** The days that a request asks for, cut at today. */
export function rangeOf({ from, to }: { from?: Day; to?: Day }, today: Day): Period {
  checkOrder(from, to);
  const tooEarly = [from, to].find((day) => day && day < EARLIEST_DAY);
  if (tooEarly) throw new Refusal(400, 'trend_too_early', { day: tooEarly, earliest: EARLIEST_DAY });
  if (from && from > today) throw new Refusal(400, 'findings_of_future_day', { day: from, today });

  const last = to && to < today ? to : today;
  const range = { first: from ?? addDays(last, 1 - DEFAULT_TREND_DAYS), last };
  if (lengthOf(range) > MOST_TREND_DAYS)
    throw new Refusal(400, 'trend_too_long', { days: lengthOf(range), most: MOST_TREND_DAYS });
  return range;
}

export const defaultStepOf = (range: Period): TrendStep =>
  lengthOf(range) <= MOST_DAYS_BY_WEEK ? 'week' : 'month';

/** The whole calendar months, or weeks from Monday, that a range touches. */
export function stepsOver(range: Period, step: TrendStep): Period[] {
  const steps: Period[] = [];
  let start = DateTime.fromISO(range.first, { zone: 'utc' }).startOf(step);
  for (let first = start.toFormat('yyyy-MM-dd'); first <= range.last;) {
    start = start.plus({ [step]: 1 });
    const next = start.toFormat('yyyy-MM-dd');
    steps.push({ first, last: addDays(next, -1) });
    first = next;
  }
  return steps;
}

/** The days that two periods share. If they share none, `first` comes after `last`. */
export const overlapOf = (one: Period, other: Period): Period => ({
  first: one.first > other.first ? one.first : other.first,
  last: one.last < other.last ? one.last : other.last,
});

export const isIn = (day: Day, { first, last }: Period) => day >= first && day <= last;
