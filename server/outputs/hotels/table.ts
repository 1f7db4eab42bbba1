import type { AnswerOf, QueryOf } from '#contract/call.ts';
import type { HotelRow, listHotels } from '#contract/calls/hotels.ts';
import { isOverdue, isUrgent } from '#server/engine/findings/conditions.ts';
import { orderOf } from '#server/platform/database/paging.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { countFindings } from './finding-counts.ts';
import { readMatchingHotels, type HotelNeeds } from './matching.ts';
import { byName, pageOf, sortedBy, type SortValue } from './order.ts';
import { peersBy } from './peers.ts';
import { blankSparkline, sparklinesOf } from './sparklines.ts';

type Request = QueryOf<typeof listHotels>;
type SortName = Exclude<NonNullable<Request['sort']>, `-${string}`>;

/** Wider than any score, so that one tier never reaches into the next. */
const TIER = 2 * NO_CAP;

/** Urgent findings, then open hotels with no score, then with a provisional one, then the rest. The lowest leads each. */
function worstFirst({ urgent, overall, provisional, status }: HotelRow): SortValue {
  if (urgent > 0) return (overall ?? 0) - 3 * TIER;
  if (status !== 'open') return overall;
  if (overall === null) return -2 * TIER;
  return provisional ? overall - TIER : overall;
}

const SORTS: Record<SortName, (hotel: HotelRow, index: number) => SortValue> = {
  name: byName,
  worst: worstFirst,
  status: ({ status }) => status,
  tags: ({ tags }) => Object.values(tags).join(' ') || null,
  overall: ({ overall }) => overall,
  coverage: ({ coverage }) => coverage,
  change_7: ({ change_7 }) => change_7,
  change_30: ({ change_30 }) => change_30,
  change_90: ({ change_90 }) => change_90,
  cap: ({ cap }) => cap,
  urgent: ({ urgent }) => urgent,
  overdue: ({ overdue }) => overdue,
  sources: ({ sources }) => sources.filter(({ state }) => state === 'stale' || state === 'missing').length,
  agents: ({ agents }) => agents,
  peers: ({ peers }) => peers?.median ?? null,
};

export async function readTable(
  services: HotelNeeds,
  request: Request,
  limit: number[] | null,
): Promise<AnswerOf<typeof listHotels>> {
  const { db, cache, clock, calendar } = services;
  const [{ hotels, ...counts }, urgent, overdue] = await Promise.all([
    readMatchingHotels(services, request),
    countFindings(db, isUrgent),
    countFindings(db, isOverdue(calendar.dayOf(clock.now()))),
  ]);
  const [sparklines, peersOf] = await Promise.all([
    sparklinesOf(cache, counts.day),
    peersBy(cache, counts.day, request.peers_by, limit),
  ]);

  const rows = hotels.map((hotel) =>
    Object.assign(hotel, {
      sparkline: sparklines[hotel.pid] ?? blankSparkline(),
      urgent: urgent.get(hotel.pid) ?? 0,
      overdue: overdue.get(hotel.pid) ?? 0,
      peers: peersOf(hotel.tags),
    }),
  );
  const { column, direction } = orderOf<SortName>(request.sort ?? 'name');
  return { hotels: pageOf(sortedBy(rows, SORTS[column], direction), request), ...counts };
}
