import { addDays, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import { eventLevel, fade, saturate, sum, WINDOW_DAYS } from './curves.ts';
import type { Measure } from './types.ts';

/** What a source's facts are judged against. */
export interface LevelContext {
  /** The source's last arrival for the hotel. */
  asOf: Date;
  calendar: Calendar;
  /** From `hotelSize`. */
  size: number;
}

/** The first and last day whose facts count. The last is the day of `asOf`, which has not finished. */
export function windowOf({ asOf, calendar }: Omit<LevelContext, 'size'>): { first: Day; last: Day } {
  const last = calendar.dayOf(asOf);
  return { first: addDays(last, 1 - WINDOW_DAYS), last };
}

export const shareMeasure = (count: number, of: number): Measure => ({
  level: of === 0 ? 0 : count / of,
  count,
  of,
});

/** The level is 0.5 when `count / of` equals `half`. */
export const rateMeasure = (count: number, of: number, half: number): Measure => ({
  level: of === 0 ? 0 : saturate(count / of, half),
  count,
  of,
});

export const eventMeasure = (events: number, size: number): Measure => ({
  level: eventLevel(events, size),
  count: events,
  of: size,
});

export function fadedMeasure(instants: Date[], { asOf, calendar, size }: LevelContext): Measure {
  const ages = instants.map((instant) => calendar.ageOf(instant, asOf)).filter((age) => age < WINDOW_DAYS);
  const measure = eventMeasure(sum(ages.map(fade)), size);
  if (ages.length === 0) return measure;
  const newest = ages.reduce((youngest, age) => Math.min(youngest, age));
  const today = calendar.dayOf(asOf);
  const eventsByDay: Record<Day, number> = {};
  for (const day of ages.map((age) => addDays(today, -age))) eventsByDay[day] = (eventsByDay[day] ?? 0) + 1;
  return { ...measure, lastDay: addDays(today, -Math.max(0, newest)), eventsByDay };
}

/** One measure for each criterion, by its id. */
export const measureEach = <Id extends string>(ids: readonly Id[], measure: (id: Id) => Measure) =>
  Object.fromEntries(ids.map((id) => [id, measure(id)]));
