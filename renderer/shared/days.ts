import { formatDate } from './format.ts';

/** YYYY-MM-DD, in the group's time zone. */
export const today = () => formatDate(new Date()).split('/').toReversed().join('-');

export function addDays(day: string, count: number): string {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + count);
  return date.toISOString().slice(0, 'YYYY-MM-DD'.length);
}
