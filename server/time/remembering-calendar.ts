import { daysBetween, MINUTE_MS, type Calendar, type Day } from './calendar.ts';

/** Every time zone's midnight falls on a quarter hour, so each quarter lies within one day. */
const QUARTER_MS = 15 * MINUTE_MS;

/** For one piece of work that dates the same instants many times, since time zone arithmetic is slow. */
export function rememberingCalendar(calendar: Calendar): Calendar {
  const days = new Map<number, Day>();
  function dayOf(instant: Date): Day {
    const quarter = Math.floor(instant.getTime() / QUARTER_MS);
    const day = days.get(quarter) ?? calendar.dayOf(instant);
    days.set(quarter, day);
    return day;
  }
  return { ...calendar, dayOf, ageOf: (instant, asOf) => daysBetween(dayOf(instant), dayOf(asOf)) };
}
