import type { AnswerOf, QueryOf } from '#contract/call.ts';
import type { getHeatMap, HeatCell, HeatRow } from '#contract/calls/hotels.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { isUrgent } from '#server/engine/findings/conditions.ts';
import { orderOf } from '#server/platform/database/paging.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { sum } from '#server/scoring/curves.ts';
import { categoryScoresOf, type CategoryScores } from './category-scores.ts';
import { countFindings } from './finding-counts.ts';
import { isCounted, readMatchingHotels, type HotelNeeds, type MatchingHotel } from './matching.ts';
import { byName, pageOf, sortedBy, type SortValue } from './order.ts';

const meanOf = (scores: number[]) => (scores.length === 0 ? null : sum(scores) / scores.length);

function cellOf({ sources }: MatchingHotel, source: SourceId, score: number | null): HeatCell {
  const freshness = sources.find((each) => each.source === source);
  const isUnmeasured = score === null && freshness?.arrived_at;
  return { score, state: isUnmeasured ? 'not_measured' : (freshness?.state ?? 'unused') };
}

function sortOf(column: string, { categories }: CategoryScores): (row: HeatRow, index: number) => SortValue {
  if (column === 'name') return byName;
  if (column === 'overall') return ({ overall }) => overall;
  const index = categories.findIndex(({ source, category }) => `${source}:${category}` === column);
  if (index === -1) throw new Refusal(400, 'unknown_category', { category: column });
  return ({ cells }) => cells[index]?.score ?? null;
}

export async function readHeatMap(
  services: HotelNeeds,
  request: QueryOf<typeof getHeatMap>,
): Promise<AnswerOf<typeof getHeatMap>> {
  const { hotels, ...counts } = await readMatchingHotels(services, request);
  const scores = await categoryScoresOf(services.cache, counts.day);
  const urgent = await countFindings(services.db, isUrgent);
  const rows = hotels.map((hotel) =>
    Object.assign(hotel, {
      urgent: urgent.get(hotel.pid) ?? 0,
      cells: scores.categories.map(({ source }, index) =>
        cellOf(hotel, source, scores.byHotel[hotel.pid]?.[index] ?? null),
      ),
    }),
  );

  const counted = rows.filter(isCounted);
  const categories = scores.categories.map((category, index) => {
    const measured = counted.flatMap(({ cells }) => cells[index]?.score ?? []);
    const stale = counted.filter(({ cells }) => cells[index]?.state === 'stale').length;
    return { ...category, mean: meanOf(measured), hotels: measured.length, stale };
  });

  const { column, direction } = orderOf<string>(request.sort ?? 'name');
  return {
    categories,
    mean: meanOf(counted.flatMap(({ overall }) => overall ?? [])),
    hotels: pageOf(sortedBy(rows, sortOf(column, scores), direction), request),
    ...counts,
  };
}
