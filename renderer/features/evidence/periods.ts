import type { Month } from '#renderer/shared/months.ts';

/** From this month back to the same one a year ago. */
const MONTHS_OFFERED = 13;
const QUARTERS_OFFERED = 5;

export interface Days {
  from: string;
  to: string;
}

/** A month out of range rolls over into another year, and day 0 is the last of the month before. */
const dayAt = (year: number, month: number, day: number) =>
  new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 'YYYY-MM-DD'.length);

const daysOf = (year: number, first: number, months: number): Days => ({
  from: dayAt(year, first, 1),
  to: dayAt(year, first + months, 0),
});

export const monthBefore = ({ year, month }: Month) => daysOf(year, month - 1, 1);

/** The latest ones, starting with the running one. */
export function offeredPeriods({ year, month }: Month) {
  const latest = (length: number, months: number) =>
    Array.from({ length }, (_, back) => daysOf(year, month - ((month - 1) % months) - back * months, months));
  return { months: latest(MONTHS_OFFERED, 1), quarters: latest(QUARTERS_OFFERED, 3) };
}
