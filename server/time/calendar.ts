import { DateTime } from 'luxon';

/** A calendar day, as YYYY-MM-DD. Days sort and compare as text. */
export type Day = string;

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Turns instants into the group's calendar days and back. */
export interface Calendar {
  timeZone: string;
  dayOf(instant: Date): Day;
  startOf(day: Day): Date;
  endOf(day: Day): Date;
  /** Whole calendar days from `instant` to `asOf`. */
  ageOf(instant: Date, asOf: Date): number;
}

export const addDays = (day: Day, days: number): Day =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

export const daysBetween = (earlier: Day, later: Day) => (Date.parse(later) - Date.parse(earlier)) / DAY_MS;

/** From `first` to `last`, both included. */
export const daysFrom = (first: Day, last: Day): Day[] =>
  Array.from({ length: Math.max(0, daysBetween(first, last) + 1) }, (_, index) => addDays(first, index));

export function createCalendar(timeZone: string): Calendar {
  const dayOf = (instant: Date) => DateTime.fromJSDate(instant, { zone: timeZone }).toFormat('yyyy-MM-dd');
  const startOf = (day: Day) => DateTime.fromISO(day, { zone: timeZone }).toJSDate();
  return {
    timeZone,
    dayOf,
    startOf,
    endOf: (day) => new Date(startOf(addDays(day, 1)).getTime() - 1),
    ageOf: (instant, asOf) => daysBetween(dayOf(instant), dayOf(asOf)),
  };
}
