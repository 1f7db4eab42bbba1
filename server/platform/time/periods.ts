import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { MonthFilter } from '#contract/calls/leaderboard.ts';
import type { Day } from './calendar.ts';

/** Days of the group's calendar, both ends included. */
export interface Period {
  first: Day;
  last: Day;
}

/** A year, or one month of it from 1 to 12. */
export interface YearOrMonth {
  year: number;
  month?: number;
}

const ALL_TIME: Period = { first: '0001-01-01', last: '9999-12-31' };
const DAY_FORMAT = 'yyyy-MM-dd';

export function periodOf({ year, month }: MonthFilter): Period {
  if (year === undefined) return ALL_TIME;
  const start = DateTime.utc(year, month ?? 1);
  return {
    first: start.toFormat(DAY_FORMAT),
    last: start.endOf(month ? 'month' : 'year').toFormat(DAY_FORMAT),
  };
}

export const monthOf = (day: Day) => ({ year: Number(day.slice(0, 4)), month: Number(day.slice(5, 7)) });

export function previous({ year, month }: YearOrMonth): YearOrMonth {
  if (month === undefined) return { year: year - 1 };
  return month === 1 ? { year: year - 1, month: 12 } : { year, month: month - 1 };
}

/** A condition that keeps the rows whose day lies in the period. */
export const within = ({ first, last }: Period, column = 'day') =>
  sql<boolean>`${sql.ref(column)} between ${first} and ${last}`;
