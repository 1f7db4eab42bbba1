// From the days' facts to the lines and marks of a chart. No I/O.
import type { TrendLine, TrendPoint, Trends } from '#contract/calls/trends.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { DayFacts } from './day-facts.ts';

/**
 * The hotels that counted and had a score throughout. A day on which the whole group had none, such as one before
 * its first sync, is a gap in every line and rules no hotel out.
 */
export function scoredThroughout(days: DayFacts[]): Set<number> {
  const scoredDays = days.filter(({ scored }) => scored.length > 0);
  const counts = new Map<number, number>();
  for (const { scored } of scoredDays) for (const id of scored) counts.set(id, (counts.get(id) ?? 0) + 1);
  return new Set([...counts.keys()].filter((id) => counts.get(id) === scoredDays.length));
}

const meanOf = ({ sum, count }: { sum: number; count: number }) => (count > 0 ? sum / count : null);

function pointOf(
  { day, scored, scores, unscored }: DayFacts,
  hotels: Set<number>,
  steady: Set<number>,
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
  const counted = all.count + unscored.filter((id) => hotels.has(id)).length;
  return { day, score: meanOf(all), scored: all.count, counted, like_for_like: meanOf(alike) };
}

export const lineOf = (days: DayFacts[], hotels: Set<number>, steady: Set<number>): TrendLine => ({
  points: days.map((day) => pointOf(day, hotels, steady)),
  like_for_like_hotels: [...hotels].filter((id) => steady.has(id)).length,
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

export const capMarksOf = (days: DayFacts[], hotels: Set<number>): Trends['caps'] =>
  newlyCapped(days)
    .map(({ day, hotelIds }) => ({ day, hotels: hotelIds.filter((id) => hotels.has(id)).length }))
    .filter((mark) => mark.hotels > 0);
