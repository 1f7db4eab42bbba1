import type { Month } from './months.ts';

const UNITS = {
  years: { months: 12, offered: 3 },
  quarters: { months: 3, offered: 8 },
  months: { months: 1, offered: 13 },
};
export type PeriodUnit = keyof typeof UNITS;

export interface Days {
  from: string;
  to: string;
}

const dayOf = (date: Date) => date.toISOString().slice(0, 'YYYY-MM-DD'.length);

/** The year, quarter or month that lies `back` of them before the running one, with its first month. */
export function periodBefore(now: Month, unit: PeriodUnit, back = 1) {
  const { months } = UNITS[unit];
  // Months count from 0 and roll over into other years. Day 0 is the last of the month before.
  const start = (Math.floor((now.month - 1) / months) - back) * months;
  const [first, last] = [
    new Date(Date.UTC(now.year, start)),
    new Date(Date.UTC(now.year, start + months, 0)),
  ];
  const month = first.getUTCMonth() + 1;
  return {
    year: first.getUTCFullYear(),
    quarter: unit === 'years' ? undefined : Math.ceil(month / 3),
    month,
    days: { from: dayOf(first), to: dayOf(last) },
  };
}

export type Period = ReturnType<typeof periodBefore>;

/** Newest first. The running one ends in the future, so that a link to it lasts. */
export const offeredPeriods = (now: Month, unit: PeriodUnit): Period[] =>
  Array.from({ length: UNITS[unit].offered }, (_, back) => periodBefore(now, unit, back));
