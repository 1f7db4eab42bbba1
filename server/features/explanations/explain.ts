import { sql } from 'kysely';
import type {
  Explanation,
  ExplanationQuery,
  HotelPart,
  LineName,
  Reason,
} from '#contract/calls/explanations.ts';
import type { HotelRights } from '#server/api/access/hotel-rights.ts';
import { COUNTED, countUnscored } from '#server/engine/records/census.ts';
import type { Needs } from '#server/engine/services.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { mainReason, reasonsFor } from '#server/scoring/reasons.ts';
import { NOISE } from '#server/scoring/standing.ts';
import { isFromEdit } from '#server/scoring/weight-effect.ts';
import { explainDays, NOTHING_TO_EXPLAIN } from './explain-days.ts';
import { explainMean, isSameLine } from './explain-mean.ts';
import { readStoredDays, readTwoDays, type Hotels } from './stored-days.ts';
import { versionsOf, withWeightChanges } from './weight-changes.ts';

type ExplanationNeeds = Needs<'db' | 'clock' | 'calendar'>;

function readAsked({ db, clock, calendar }: ExplanationNeeds, hotels: Hotels, query: ExplanationQuery) {
  const { from, to = calendar.dayOf(clock.now()) } = query;
  if (from !== undefined && from > to) throw new Refusal(400, 'days_out_of_order', { from, to });
  return readTwoDays(db, hotels, { from, to });
}

export async function explainHotel(
  services: ExplanationNeeds,
  hotelId: number,
  query: ExplanationQuery = {},
): Promise<Explanation> {
  const days = await readAsked(services, sql`id = ${hotelId}`, query);
  if (!days.later[0]) return NOTHING_TO_EXPLAIN;
  const explanation = explainDays(
    days.earlier[0],
    days.later[0],
    query.score ?? 'overall',
    services.calendar,
  );
  return withWeightChanges(services.db, versionsOf(days), explanation);
}

type GroupQuery = ExplanationQuery & { brief?: boolean };

async function readMean(services: ExplanationNeeds, { brief, ...query }: GroupQuery) {
  const days = await readAsked(services, COUNTED, query);
  const unscored = days.later[0] ? await countUnscored(services.db, days.later[0].day) : 0;
  return {
    explanation: explainMean(
      { ...days, unscored },
      query.score ?? 'overall',
      services.calendar,
      () => !brief,
    ),
    versions: versionsOf(days),
  };
}

/** Of the mean over those of `hotels` that counted on each day. `db` holds only them. */
export async function explainGroup(
  services: ExplanationNeeds & Needs<'cache'>,
  hotels: HotelRights,
  query: GroupQuery,
): Promise<Explanation> {
  const { db, cache, clock, calendar } = services;
  const key = `explanation of hotels ${String(hotels)} ${JSON.stringify(query)} on ${calendar.dayOf(clock.now())}`;
  const read = () => readMean(services, query);
  // A whole one is too large to keep. The notes are read afresh, since an author's name can change.
  const { explanation, versions } = await (query.brief ? cache.get(key, read) : read());
  return withWeightChanges(db, versions, explanation);
}

/** The hotels behind one line of that. There are none for a line that it does not have. */
export async function explainLine(
  services: ExplanationNeeds,
  query: ExplanationQuery & LineName,
): Promise<HotelPart[]> {
  const days = { ...(await readAsked(services, COUNTED, query)), unscored: 0 };
  const isAsked = (line: LineName) => isSameLine(line, query);
  const { losses, changes } = explainMean(days, query.score ?? 'overall', services.calendar, isAsked);
  return [...losses, ...changes].find(isAsked)?.hotels ?? [];
}

export interface Move {
  before: number;
  after: number;
  /** The largest reason in the direction of its own move, without edits of weights. Absent when it made none. */
  reason?: Reason;
}

/** How these hotels' overall scores moved between two days, by hotel id. One that lacks either record is left out. */
export async function readMoves(
  { db, calendar }: Needs<'db' | 'calendar'>,
  hotelIds: number[],
  { from, to }: { from: Day; to: Day },
): Promise<Map<number, Move>> {
  const days = await readStoredDays(db, isAnyOf('id', hotelIds), from, to);
  const earlierOf = new Map(days.earlier.map((stored) => [stored.hotelId, stored]));
  const moves = new Map<number, Move>();
  for (const later of days.later) {
    const earlier = earlierOf.get(later.hotelId);
    if (!earlier) continue;
    const own = reasonsFor(earlier, later, 'overall', calendar).filter(
      (one) => !isFromEdit(one, earlier, later),
    );
    const change = sum(own.map(({ points }) => points));
    const reason = Math.abs(change) < NOISE ? undefined : mainReason(own, change);
    moves.set(later.hotelId, { before: earlier.overall, after: later.overall, reason });
  }
  return moves;
}
