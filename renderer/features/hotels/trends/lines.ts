// What the chart, its legend and its table all show: the lines, each with its look and its way to the hotels behind it.
import type { TFunction } from 'i18next';
import type { TrendLine, TrendPoint, Trends } from '#contract/calls/trends.ts';
import { formatTag } from '#contract/tags.ts';

export interface Look {
  color: string;
  width: number;
  dashes?: string;
}

export interface Line {
  /** For a series, its tag. The hotels without the tag have an empty value. */
  id: string;
  name: string;
  points: TrendPoint[];
  look: Look;
  /** Narrows `GET /trends/hotels` to it. */
  filters: { by?: string; value?: string; only?: 'like_for_like' };
}

export type PairedLine = Line & { likeForLike: Line; steadyHotels: number };

const WHOLE: Look = { color: 'var(--mantine-color-text)', width: 2.75 };
const ALONE: Look = { color: 'var(--app-accent)', width: 2.5 };
const WHOLE_LIKE_FOR_LIKE: Look = { ...WHOLE, width: 1.5, dashes: '5 5' };
const LIKE_FOR_LIKE: Look = { color: 'var(--trend-2)', width: 2, dashes: '6 5' };
export const FAINT: Look = { color: 'var(--trend-faint)', width: 1 };
/** Each has a pattern as well as a colour. More than these could not be told apart. */
const LOOKS = [undefined, '8 5', '0.5 5', '12 5 0.5 5', '3 5', '18 6'].map((dashes, place): Look => ({
  color: `var(--trend-${place + 1})`,
  width: 2,
  dashes,
}));
export const MOST_LOOKS = LOOKS.length;

export const scoredPoints = ({ points }: { points: TrendPoint[] }) =>
  points.filter((point): point is TrendPoint & { score: number } => point.score !== null);

/** Over every day of every hotel, so that the hotels' own means, weighed by their days, give it again. */
export function meanBetween(line: Line, first: string, last: string): number | null {
  const points = scoredPoints(line).filter(({ day }) => day >= first && day <= last);
  const hotelDays = points.reduce((sum, { scored }) => sum + scored, 0);
  return hotelDays > 0
    ? points.reduce((sum, { score, scored }) => sum + score * scored, 0) / hotelDays
    : null;
}

function paired(t: TFunction, trend: TrendLine, line: Omit<Line, 'points'>): PairedLine {
  const { points, like_for_like_hotels: hotels } = trend;
  const likeForLike: Line = {
    id: `like for like ${line.id}`,
    name: line.filters.by
      ? t('trends.lines.likeForLikeOf', { name: line.name })
      : t('trends.lines.likeForLike'),
    points: points.map((point) => ({
      ...point,
      score: point.like_for_like,
      scored: hotels,
      counted: hotels,
    })),
    look: line.look === WHOLE ? WHOLE_LIKE_FOR_LIKE : LIKE_FOR_LIKE,
    filters: { ...line.filters, only: 'like_for_like' },
  };
  return { ...line, points, likeForLike, steadyHotels: hotels };
}

const latestOf = (series: TrendLine) => scoredPoints(series).at(-1)?.score ?? Infinity;

/** Of many series the lowest stand out, since those are the ones to ask about. One in focus stands out alone. */
export function linesOf(t: TFunction, trends: Trends, { by, focus }: { by?: string; focus?: string }) {
  const idOf = ({ value }: { value: string | null }) => formatTag(by ?? '', value ?? '');
  const hasFocus = trends.series.some((series) => idOf(series) === focus);
  const lowest = trends.series.toSorted((one, other) => latestOf(one) - latestOf(other)).slice(0, MOST_LOOKS);
  const marked = trends.series.filter((series) => lowest.includes(series));

  function lookOf(series: Trends['series'][number]) {
    if (hasFocus) return idOf(series) === focus ? ALONE : FAINT;
    return LOOKS[marked.indexOf(series)] ?? FAINT;
  }
  const series = trends.series.map((each) =>
    paired(t, each, {
      id: idOf(each),
      name: each.value ?? t('trends.lines.untagged', { name: by }),
      look: lookOf(each),
      filters: { by, value: each.value ?? undefined },
    }),
  );
  const look = series.length > 0 ? WHOLE : ALONE;
  const group = paired(t, trends.group, { id: 'all', name: t('trends.lines.all'), look, filters: {} });

  const focused = series.find(({ id }) => id === focus);
  const main = focused ?? group;
  const likeForLike = main.steadyHotels > 0 ? [main.likeForLike] : [];
  return { group, series, focused, main, drawn: [group, ...series, ...likeForLike] };
}

export type Lines = ReturnType<typeof linesOf>;

/** A figure's rows: the hotels of a line, on some days. */
export interface Opened {
  line: Line;
  first: string;
  last: string;
  only?: 'newly_capped';
}

export type Open = (opened: Opened) => void;
