import { calendarDate } from './format.ts';

/** The earliest year that details, rankings and the calendar offer. */
export const FIRST_YEAR = 2000;

export interface Month {
  year: number;
  /** From 1 to 12. */
  month: number;
}

export function thisMonth(): Month {
  const { year, month } = calendarDate();
  return { year, month };
}

export function addMonths({ year, month }: Month, count: number): Month {
  const date = new Date(Date.UTC(year, month - 1 + count));
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1 };
}
