import type { TFunction } from 'i18next';
import { addDays } from '#renderer/shared/days.ts';

export interface Range {
  from?: string;
  to?: string;
}

const QUARTERS = 8;
const YEARS = 3;

/** Months count from 0, and overflow into other years. */
const firstOf = (year: number, month: number) => new Date(Date.UTC(year, month)).toISOString().slice(0, 10);

const monthsFrom = (year: number, month: number, months: number): Range => ({
  from: firstOf(year, month),
  to: addDays(firstOf(year, month + months), -1),
});

/** The ranges that have a name, newest first. The running quarter and year end in the future, so their links last. */
export function namedRanges(t: TFunction, today: string) {
  const year = Number(today.slice(0, 4));
  const running = year * 4 + Math.floor((Number(today.slice(5, 7)) - 1) / 3);
  const quarters = Array.from({ length: QUARTERS }, (_, back) => {
    const [itsYear, quarter] = [Math.floor((running - back) / 4), (running - back) % 4];
    const label = t('trends.range.quarter', { quarter: quarter + 1, year: itsYear });
    return { label, ...monthsFrom(itsYear, quarter * 3, 3) };
  });
  const years = Array.from({ length: YEARS }, (_, back) => ({
    label: String(year - back),
    ...monthsFrom(year - back, 0, 12),
  }));
  return { quarters, years };
}
