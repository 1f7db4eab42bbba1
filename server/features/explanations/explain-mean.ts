import type {
  Explanation,
  HotelPart,
  LineName,
  Loss,
  Reason,
  ScoreName,
} from '#contract/calls/explanations.ts';
import { sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { groupCoverage } from '#server/scoring/group-coverage.ts';
import { scoreOf } from '#server/scoring/reasons.ts';
import { NOISE } from '#server/scoring/standing.ts';
import { explainDays, NOTHING_TO_EXPLAIN } from './explain-days.ts';
import type { StoredDay } from './stored-days.ts';

type Explained = Explanation & { pid: number; name: string };

const mean = (values: number[]) => sum(values) / values.length;
const bySize = (one: { points: number }, other: { points: number }) =>
  Math.abs(other.points) - Math.abs(one.points);

export const isSameLine = (one: LineName, other: LineName) =>
  one.criterion === other.criterion &&
  one.source === other.source &&
  one.kind === other.kind &&
  one.category === other.category &&
  one.false_positive === other.false_positive;

/** Says which lines list their hotels. The others only count them. */
export type IsListed = (line: LineName) => boolean;

/** Merges the hotels' matching lines, largest first, each weighted by its share of the mean. */
function merge<Line extends Loss | Reason>(
  hotels: Explained[],
  linesOf: (hotel: Explained) => Line[],
  isListed: IsListed,
) {
  const merged: { line: Line; points: number; count: number; parts?: HotelPart[] }[] = [];
  const byCriterion = new Map<string | undefined, typeof merged>();
  function entryFor(line: Line) {
    const alike = byCriterion.get(line.criterion) ?? [];
    const known = alike.find((entry) => isSameLine(entry.line, line));
    if (known) return known;
    const entry = { line, points: 0, count: 0, parts: isListed(line) ? [] : undefined };
    byCriterion.set(line.criterion, [...alike, entry]);
    merged.push(entry);
    return entry;
  }

  for (const hotel of hotels) {
    for (const line of linesOf(hotel)) {
      const entry: (typeof merged)[number] = entryFor(line);
      const points = line.points / hotels.length;
      entry.points += points;
      entry.count++;
      entry.parts?.push({ pid: hotel.pid, name: hotel.name, points });
    }
  }
  return merged.toSorted(bySize).map(({ line, points, count, parts }) => ({
    ...line,
    figures: undefined,
    values: undefined,
    points,
    ...(parts ? { hotels: parts.toSorted(bySize) } : { hotel_count: count }),
  }));
}

const oldestArrivals = (sources: SourceId[], hotels: Explained[]) =>
  sources.flatMap((source) => {
    const all = hotels.flatMap((hotel) => hotel.sources.filter((entry) => entry.source === source));
    const [oldest] = all.map((entry) => entry.arrived_at).toSorted();
    const marks = {
      stale: all.some(({ stale }) => stale),
      ...(all.every((entry) => entry.is_weightless) && { is_weightless: true as const }),
    };
    return oldest ? [{ source, arrived_at: oldest, ...marks }] : [];
  });

function notMeasuredAtAny(hotels: Explained[]) {
  const all = hotels.flatMap((hotel) => hotel.not_measured ?? []);
  return [...new Map(all.map((one) => [`${one.source} ${one.category}`, one])).values()];
}

/** The reasons of the hotels that were scored on both days. What is left over comes from those that were not. */
function changesOf(scored: Explained[], earlierHotels: number, change: number, isListed: IsListed): Reason[] {
  const onBothDays = scored.filter(({ from }) => from !== null);
  const reasons = merge(onBothDays, ({ changes }) => changes, isListed);
  const points = change - sum(reasons.map((reason) => reason.points));
  const isSameHotels = onBothDays.length === scored.length && onBothDays.length === earlierHotels;
  if (isSameHotels || Math.abs(points) < NOISE) return reasons;
  return [...reasons, { kind: 'hotels', points, values: { before: earlierHotels, after: scored.length } }];
}

interface GroupDays {
  earlier: StoredDay[];
  later: StoredDay[];
  /** How many more hotels counted on the later day. */
  unscored: number;
}

/** The explanation of the plain mean over several hotels. */
export function explainMean(
  { earlier, later, unscored }: GroupDays,
  name: ScoreName,
  calendar: Calendar,
  isListed: IsListed = () => false,
): Explanation {
  const earlierOf = new Map(earlier.map((stored) => [stored.hotelId, stored]));
  const all = later.map((stored) => ({
    ...explainDays(earlierOf.get(stored.hotelId), stored, name, calendar),
    pid: stored.hotelId,
    name: stored.hotelName,
  }));
  const scored = all.filter((hotel) => hotel.score !== null);
  // The records of one day share their model.
  const { day = null, model = {} } = later[0] ?? {};
  if (scored.length === 0) return { ...NOTHING_TO_EXPLAIN, day };

  const score = mean(scored.flatMap((hotel) => hotel.score ?? []));
  const coverageSum = sum(later.map(({ coverage }) => coverage));
  const areAllProvisional = later.every(({ provisional }) => provisional);
  const known = new Map(all.map(({ pid, from }) => [pid, from?.score]));
  const earlierScores = earlier.flatMap((stored) => known.get(stored.hotelId) ?? scoreOf(stored, name) ?? []);
  const from =
    earlier[0] && earlierScores.length > 0 ? { day: earlier[0].day, score: mean(earlierScores) } : null;
  return {
    day,
    score,
    losses: merge(scored, ({ losses }) => losses, isListed),
    bonus: mean(scored.map(({ bonus }) => bonus)),
    capped: mean(scored.map(({ capped }) => capped)),
    cap: null,
    ...groupCoverage({ scored: later.length, coverageSum, areAllProvisional }, unscored),
    sources: oldestArrivals(sourcesIn(model), all),
    not_measured: notMeasuredAtAny(all),
    from,
    changes: from ? changesOf(scored, earlierScores.length, score - from.score, isListed) : [],
  };
}
