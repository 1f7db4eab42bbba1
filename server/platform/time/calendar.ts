import { DateTime, Info } from 'luxon';
import { memoize } from '#contract/memoize.ts';

/** A calendar day, as YYYY-MM-DD. Days sort and compare as text. */
export type Day = string;

export const MINUTE_MS = 60_000;
/** Clocks change on the quarter hour, and every time zone's midnight falls on one. */
export const QUARTER_HOUR_MS = 15 * MINUTE_MS;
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

// Scoring converts the same few days thousands of times, and time zones and date parsing are slow.
/** Days are numbered from 1970. */
const numberOfDay = memoize((day: Day) => Date.parse(day) / DAY_MS);
const dayOfNumber = memoize((number: number) => new Date(number * DAY_MS).toISOString().slice(0, 10));

export const addDays = (day: Day, days: number): Day => dayOfNumber(numberOfDay(day) + days);

export const daysBetween = (earlier: Day, later: Day) => numberOfDay(later) - numberOfDay(earlier);

/** From `first` to `last`, both included. */
export const daysFrom = (first: Day, last: Day): Day[] =>
  Array.from({ length: Math.max(0, daysBetween(first, last) + 1) }, (_, index) => addDays(first, index));

const steadyOffsets = memoize((timeZone: string) => {
  const zone = Info.normalizeZone(timeZone);
  const offsetOn = memoize((day: number) => Math.round(zone.offset(day * DAY_MS) * MINUTE_MS));
  return memoize((day: number) =>
    [-1, 1, 2].every((step) => offsetOn(day + step) === offsetOn(day)) ? offsetOn(day) : null,
  );
});

/**
 * How many milliseconds the zone is ahead of UTC, unless its clocks change within about a day of `time`. So `time`
 * may be an instant, or a local time read as UTC. Asking the zone itself costs more than reading a file's whole row.
 */
export const steadyOffset = (timeZone: string, time: number) =>
  steadyOffsets(timeZone)(Math.floor(time / DAY_MS));

export function createCalendar(timeZone: string): Calendar {
  const dayOfQuarter = memoize((quarter: number) =>
    DateTime.fromMillis(quarter * QUARTER_HOUR_MS, { zone: timeZone }).toFormat('yyyy-MM-dd'),
  );
  const midnightOf = memoize((day: Day) => DateTime.fromISO(day, { zone: timeZone }).toMillis());

  function dayOf(instant: Date) {
    const time = instant.getTime();
    const offset = steadyOffset(timeZone, time);
    return offset === null
      ? dayOfQuarter(Math.floor(time / QUARTER_HOUR_MS))
      : dayOfNumber(Math.floor((time + offset) / DAY_MS));
  }
  const startOf = (day: Day) => new Date(midnightOf(day));
  return {
    timeZone,
    dayOf,
    startOf,
    endOf: (day) => new Date(startOf(addDays(day, 1)).getTime() - 1),
    ageOf: (instant, asOf) => daysBetween(dayOf(instant), dayOf(asOf)),
  };
}
