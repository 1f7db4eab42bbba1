import { addDays, daysBetween, HOUR_MS, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import { diceFor, drift } from './dice.ts';
import type { DemoHotel } from './hotels.ts';

/** A day of the story. The demo was first opened on day 0, so its history has negative days. */
export type StoryDay = number;

/** Thirteen months. */
export const HISTORY_DAYS = 397;

/** Maps story days to real dates. All data derives from the hotel and the day, so the story never runs out. */
export interface Story {
  calendar: Calendar;
  dateOf(day: StoryDay): Day;
  dayOn(date: Day): StoryDay;
  dayAt(instant: Date): StoryDay;
  /** A moment in that day's working hours, early or late as `roll` goes from 0 to 1. */
  momentOn(day: StoryDay, roll: number): Date;
}

/** History asks for each day thirty times, once per window that holds it. */
export function memoize<Key, Value extends object | string | number>(compute: (key: Key) => Value) {
  const known = new Map<Key, Value>();
  return (key: Key): Value => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

/** Time zone arithmetic is slow, and a year of history repeats the same few conversions. */
function memoizeCalendar(calendar: Calendar): Calendar {
  const dayOfTime = memoize((time: number) => calendar.dayOf(new Date(time)));
  const dayOf = (instant: Date) => dayOfTime(instant.getTime());
  return {
    ...calendar,
    dayOf,
    startOf: memoize((day: Day) => calendar.startOf(day)),
    ageOf: (instant, asOf) => daysBetween(dayOf(instant), dayOf(asOf)),
  };
}

export function createStory(openedAt: Date, groupCalendar: Calendar): Story {
  const calendar = memoizeCalendar(groupCalendar);
  const opening = calendar.dayOf(openedAt);
  const dateOf = memoize((day: StoryDay) => addDays(opening, day));
  const dayOn = (date: Day) => daysBetween(opening, date);
  return {
    calendar,
    dateOf,
    dayOn,
    dayAt: (instant) => dayOn(calendar.dayOf(instant)),
    momentOn: (day, roll) =>
      new Date(calendar.startOf(dateOf(day)).getTime() + Math.floor((7 + 14 * roll) * HOUR_MS)),
  };
}

export const daysBefore = (day: StoryDay, count: number): StoryDay[] =>
  Array.from({ length: Math.max(0, count) }, (_, index) => day - count + index);

const CHANGE_BEGAN = -170;
/** The whole group was this much more careless a year before the opening. */
const YEARLY_GAIN = 0.25;

/** Neglect multipliers: the group is better at its machines than at its habits. */
const SUBJECTS = {
  disks: 1,
  versions: 0.6,
  patches: 1,
  threats: 1,
  network: 0.6,
  browsing: 1.6,
  conduct: 1.5,
  training: 1,
};

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

/** How neglected one subject is at a hotel, day by day. Each hotel has its strong and weak subjects. */
export function neglectOf(hotel: DemoHotel, subject: keyof typeof SUBJECTS): (day: StoryDay) => number {
  const dice = diceFor(hotel.code, subject, 'neglect');
  const leaning = SUBJECTS[subject] * (0.6 + 0.8 * dice(0));
  const { neglect, formerNeglect = neglect } = hotel;
  return memoize((day: StoryDay) => {
    const own = neglect + (formerNeglect - neglect) * clamp(day / CHANGE_BEGAN, 0, 1);
    const group = 1 + YEARLY_GAIN * Math.max(0, -day / 365);
    return clamp(own * leaning * group + 0.1 * drift(dice, day, 55) + 0.04 * drift(dice, day, 9), 0, 1);
  });
}
