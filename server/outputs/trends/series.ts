import { MOST_TREND_SERIES } from '#contract/calls/trends.ts';
import { groupBy } from '#contract/group-by.ts';
import { compareNames } from '#contract/names.ts';
import { tagKey, type Tags } from '#contract/tags.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { HotelSet } from './hotel-set.ts';

export interface TaggedHotel {
  id: number;
  tags: Tags;
}

/** A hotel's value of a tag, whatever the case and accents of the name. */
export const valueOf = ({ tags }: TaggedHotel, name: string): string | null =>
  Object.entries(tags).find(([own]) => tagKey(own) === tagKey(name))?.[1] ?? null;

/** The hotels by their value of a tag today. Those without one come last, under null. */
export function splitByTag(hotels: TaggedHotel[], name: string) {
  const groups = groupBy(hotels, (hotel) => valueOf(hotel, name));
  const values = [...groups.keys()].filter((value) => value !== null).toSorted(compareNames);
  if (values.length > MOST_TREND_SERIES)
    throw new Refusal(400, 'too_many_trend_series', { name, values: values.length, most: MOST_TREND_SERIES });
  return [...values, null].flatMap((value) => {
    const members = groups.get(value);
    return members ? [{ value, hotels: new HotelSet(members.map(({ id }) => id)) }] : [];
  });
}
