// The hotels side by side, by the values of one tag. No I/O.
import { MOST_TREND_SERIES, type Trends } from '#contract/calls/trends.ts';
import { groupBy } from '#contract/group-by.ts';
import { compareNames } from '#contract/names.ts';
import { tagKey } from '#contract/tags.ts';
import { valueOf } from '#server/outputs/trends/series.ts';
import type { BoardHotel } from './hotels.ts';
import { standingOf, type Standing } from './standing.ts';

export interface Region extends Standing {
  /** Null for the hotels that lack the tag. */
  name: string | null;
}

/** "Région" has this key too. */
const REGION = 'region';

/** The name of a tag that divides the hotels: Region, or else the one that most have, with the fewest values. */
export function defaultTagName(hotels: Pick<BoardHotel, 'tags'>[]): string | undefined {
  const byName = groupBy(
    hotels.flatMap(({ tags }) => Object.entries(tags)),
    ([name]) => tagKey(name),
  );
  const [best] = [...byName]
    .map(([key, tags]) => ({
      name: tags[0][0],
      isRegion: key === REGION,
      tagged: tags.length,
      values: new Set(tags.map(([, value]) => value)).size,
    }))
    .filter(({ values }) => values > 1 && values <= MOST_TREND_SERIES)
    .toSorted(
      (one, other) =>
        Number(other.isRegion) - Number(one.isRegion) ||
        other.tagged - one.tagged ||
        one.values - other.values ||
        compareNames(one.name, other.name),
    );
  return best?.name;
}

/** The best first, and last those with no score. None if no hotel that counted at the end has the tag. */
export function regionsOf(series: Trends['series'], hotels: BoardHotel[], by: string): Region[] {
  const hotelsOf = groupBy(hotels, (hotel) => valueOf(hotel, by));
  const regions = series
    .map((line) => ({ name: line.value, ...standingOf(line, hotelsOf.get(line.value) ?? []) }))
    .filter(({ counted }) => counted > 0)
    .toSorted((one, other) => (other.score ?? -1) - (one.score ?? -1));
  return regions.some(({ name }) => name !== null) ? regions : [];
}
