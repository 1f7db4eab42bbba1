// From the days' facts to the lines and marks of a chart. No I/O.
import type { TrendLine, TrendPoint, Trends } from '#contract/calls/trends.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { DayFacts } from './day-facts.ts';
import { HotelSet } from './hotel-set.ts';

/**
 * The hotels that counted and had a score throughout. A day on which the whole group had none, such as one before
 * its first sync, is a gap in every line and rules no hotel out.
 */
export function scoredThroughout(days: DayFacts[]): HotelSet {
  const scoredDays = days.filter(({ scored }) => scored.length > 0);
  const counts: number[] = [];
  for (const { scored } of scoredDays) for (const id of scored) counts[id] = (counts[id] ?? 0) + 1;
  return new HotelSet(scoredDays[0]?.scored.filter((id) => counts[id] === scoredDays.length) ?? []);
}

const meanOf = ({ sum, count }: { sum: number; count: number }) => (count > 0 ? sum / count : null);

function pointOf(
  { day, scored, scores, unscored }: DayFacts,
  hotels: HotelSet,
  steady: HotelSet,
): TrendPoint {
  const all = { sum: 0, count: 0 };
  const alike = { sum: 0, count: 0 };
  scored.forEach((id, index) => {
    if (!hotels.has(id)) return;
    const score = Number(scores[index]);
    all.sum += score;
    all.count++;
    if (!steady.has(id)) return;
    alike.sum += score;
    alike.count++;
  });
  const counted = all.count + hotels.count(unscored);
  return { day, score: meanOf(all), scored: all.count, counted, like_for_like: meanOf(alike) };
}

export const lineOf = (days: DayFacts[], hotels: HotelSet, steady: HotelSet): TrendLine => ({
  points: days.map((day) => pointOf(day, hotels, steady)),
  like_for_like_hotels: steady.count(hotels.ids),
});

/** For each day, the hotels that had a cap on it, and on the day before had none or a higher one. */
export function newlyCapped(days: DayFacts[]): { day: Day; hotelIds: number[] }[] {
  let before = new Map<number, number>();
  return days.map(({ day, capped, caps }) => {
    const now = new Map(capped.map((id, index) => [id, Number(caps[index])]));
    const hotelIds = [...now].filter(([id, cap]) => cap < (before.get(id) ?? Infinity)).map(([id]) => id);
    before = now;
    return { day, hotelIds };
  });
}

export const capMarksOf = (days: DayFacts[], hotels: HotelSet): Trends['caps'] =>
  newlyCapped(days)
    .map(({ day, hotelIds }) => ({ day, hotels: hotels.count(hotelIds) }))
    .filter((mark) => mark.hotels > 0);
