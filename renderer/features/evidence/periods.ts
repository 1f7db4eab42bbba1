import { addDays } from '#renderer/shared/days.ts';
import { addMonths, type Month } from '#renderer/shared/months.ts';

/** This month and the same one a year ago. */
const MONTHS_OFFERED = 13;
const QUARTERS_OFFERED = 5;

export interface Days {
  from: string;
  to: string;
}

const firstDayOf = ({ year, month }: Month) => `${year}-${String(month).padStart(2, '0')}-01`;

export const daysOf = (first: Month, months = 1): Days => ({
  from: firstDayOf(first),
  to: addDays(firstDayOf(addMonths(first, months)), -1),
});

const latest = (start: Month, count: number, months: number) =>
  Array.from({ length: count }, (_, back) => addMonths(start, -back * months)).map((first) => ({
    ...first,
    days: daysOf(first, months),
  }));

/** Each by its first month, starting with the running one. */
export const offeredPeriods = (now: Month) => ({
  months: latest(now, MONTHS_OFFERED, 1),
  quarters: latest(addMonths(now, -((now.month - 1) % 3)), QUARTERS_OFFERED, 3),
});
