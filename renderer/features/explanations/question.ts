import dayjs from 'dayjs';
import type { ScoreName } from '#contract/calls/explanations.ts';
import type { Property } from '#contract/calls/properties.ts';
import { calendarDate } from '#renderer/shared/format.ts';

export type Hotel = Pick<Property, 'pid' | 'name'>;

/** What the user wants explained. Days are YYYY-MM-DD. */
export interface Question {
  score: ScoreName;
  from: string;
  to: string;
}

const DAY_FORMAT = 'YYYY-MM-DD';

export const daysBefore = (day: string, days: number) => dayjs(day).subtract(days, 'day').format(DAY_FORMAT);

/** In the group's time zone. */
export function today(): string {
  const { year, month, day } = calendarDate();
  return dayjs(new Date(year, month - 1, day)).format(DAY_FORMAT);
}
