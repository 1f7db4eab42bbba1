const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** `Jan  6 19:47:37`, as RFC 3164 has it. Some relays add the year. */
const BSD_STAMP = new RegExp(String.raw`(${MONTHS.join('|')}) +(\d\d?)(?: (\d{4}))? (\d\d:\d\d:\d\d)`);
/** `2026-01-06T19:47:37.120+01:00`, as RFC 5424 and rsyslog's files have it. */
const ISO_STAMP = /(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.\d+)?(Z|[+-]\d\d:?\d\d)?/;
const HOST_AFTER_STAMP = /\d\d:\d\d:\d\d\S* ([a-z\d][\w.-]*)(?: |$)/i;

export const hostOf = (prefix: string) => HOST_AFTER_STAMP.exec(prefix)?.[1];

export interface Stamp {
  date: string;
  time: string;
  zone?: string;
}

/** When the relay received the line. A stamp with no year is the latest such day up to `lastDay`. */
export function stampOf(prefix: string, lastDay: string): Stamp | undefined {
  const [, date, isoTime, zone] = ISO_STAMP.exec(prefix) ?? [];
  if (date && isoTime) return { date, time: isoTime, zone };

  const [, month, day, year, time] = BSD_STAMP.exec(prefix) ?? [];
  if (!month || !day || !time) return undefined;

  const monthAndDay = `${String(MONTHS.indexOf(month) + 1).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const latestYear = Number(lastDay.slice(0, 4)) - (monthAndDay > lastDay.slice(5) ? 1 : 0);
  return { date: `${year ?? latestYear}-${monthAndDay}`, time };
}
