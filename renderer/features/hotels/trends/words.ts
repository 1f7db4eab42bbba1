import type { TFunction } from 'i18next';
import { addDays } from '#renderer/shared/days.ts';
import { calendarDate, formatDate, monthName } from '#renderer/shared/format.ts';

export interface Stretch {
  from: string;
  to: string;
}

export const wordDays = (t: TFunction, first: string, last: string) =>
  first === last ? formatDate(first) : t('trends.days', { first: formatDate(first), last: formatDate(last) });

/** Only a whole month goes by its name. */
export function wordStretch(t: TFunction, { from, to }: Stretch) {
  const { day, month, year } = calendarDate(from);
  const isWholeMonth = day === 1 && calendarDate(addDays(to, 1)).day === 1;
  return isWholeMonth ? `${monthName(month)} ${year}` : wordDays(t, from, to);
}
