import type { QueryOf } from '#contract/call.ts';
import type { HotelStatus } from '#contract/calls/properties.ts';
import type { listTrendHotels, TrendHotel } from '#contract/calls/trends.ts';
import { compareNames } from '#contract/names.ts';
import { tagKey } from '#contract/tags.ts';
import { checkOrder } from '#server/features/findings/refusals.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Period } from '#server/platform/time/periods.ts';
import type { DayFacts } from './day-facts.ts';
import { HotelSet } from './hotel-set.ts';
import { daysOf } from './kept-days.ts';
import { newlyCapped, scoredThroughout } from './lines.ts';
import { isIn, rangeOf } from './range.ts';
import type { TrendNeeds } from './read-trends.ts';
import { valueOf, type TaggedHotel } from './series.ts';

type Request = QueryOf<typeof listTrendHotels>;

function stretchOf(range: Period, { first = range.first, last = range.last }: Request): Period {
  const outside = [first, last].find((day) => !isIn(day, range));
  if (outside)
    throw new Refusal(400, 'day_outside_trend', { day: outside, from: range.first, to: range.last });
  checkOrder(first, last);
  return { first, last };
}

const isInSeries = (hotel: TaggedHotel, { by, value = '' }: Request) =>
  !by || tagKey(valueOf(hotel, by) ?? '') === tagKey(value);

function chosenBy(only: NonNullable<Request['only']>, days: DayFacts[], stretch: Period): HotelSet {
  if (only === 'like_for_like') return scoredThroughout(days);
  return new HotelSet(newlyCapped(days).flatMap(({ day, hotelIds }) => (isIn(day, stretch) ? hotelIds : [])));
}

/** A row for each of these hotels that counted on any of the days. */
function rowsOf(hotels: { id: number; name: string; status: HotelStatus }[], days: DayFacts[]): TrendHotel[] {
  const tallies = new Map(
    hotels.map(({ id, name, status }) => [
      id,
      { name, status, sum: 0, scored: 0, unscored: 0, cap: Infinity },
    ]),
  );
  for (const { scored, scores, unscored, capped, caps } of days) {
    scored.forEach((id, index) => {
      const tally = tallies.get(id);
      if (!tally) return;
      tally.sum += Number(scores[index]);
      tally.scored++;
    });
    capped.forEach((id, index) => {
      const tally = tallies.get(id);
      if (tally) tally.cap = Math.min(tally.cap, Number(caps[index]));
    });
    for (const tally of unscored.map((id) => tallies.get(id))) if (tally) tally.unscored++;
  }
  return [...tallies]
    .map(([pid, { name, status, sum, scored, unscored, cap }]) => ({
      pid,
      name,
      is_sold: status === 'sold',
      score: scored > 0 ? sum / scored : null,
      days_scored: scored,
      days_counted: scored + unscored,
      cap: cap === Infinity ? null : cap,
    }))
    .filter(({ days_counted }) => days_counted > 0);
}

/** Those with no score come first, since nothing is known of them. */
const lowestFirst = (one: TrendHotel, other: TrendHotel) =>
  (one.score ?? -1) - (other.score ?? -1) || compareNames(one.name, other.name) || one.pid - other.pid;

export async function readHotelsBehind(services: TrendNeeds, request: Request): Promise<TrendHotel[]> {
  const { db, clock, calendar } = services;
  if (request.value && !request.by) throw new Refusal(400, 'trend_value_without_tag');
  const range = rangeOf(request, calendar.dayOf(clock.now()));
  const stretch = stretchOf(range, request);
  const [properties, days] = await Promise.all([
    db.selectFrom('properties').select(['id', 'name', 'status', 'tags']).execute(),
    daysOf(services, range),
  ]);

  const chosen = request.only && chosenBy(request.only, days, stretch);
  const hotels = properties.filter((hotel) => isInSeries(hotel, request) && (chosen?.has(hotel.id) ?? true));
  const itsDays = days.filter(({ day }) => isIn(day, stretch));
  return rowsOf(hotels, itsDays).toSorted(lowestFirst);
}
