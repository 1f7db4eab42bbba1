import { sql } from 'kysely';
import type { Explanation, ExplanationQuery, Reason } from '#contract/calls/explanations.ts';
import { COUNTED, countUnscored } from '#server/engine/records/census.ts';
import type { Needs } from '#server/engine/services.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { mainReason, reasonsFor } from '#server/scoring/reasons.ts';
import { explainDays, NOTHING_TO_EXPLAIN } from './explain-days.ts';
import { explainMean } from './explain-mean.ts';
import { readStoredDays, readTwoDays, type Hotels } from './stored-days.ts';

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
  const { earlier, later } = await readAsked(services, sql`id = ${hotelId}`, query);
  if (!later[0]) return NOTHING_TO_EXPLAIN;
  return explainDays(earlier[0], later[0], query.score ?? 'overall', services.calendar);
}

/** Of the mean over the hotels that counted on each day. */
export async function explainGroup(
  services: ExplanationNeeds,
  query: ExplanationQuery = {},
): Promise<Explanation> {
  const { earlier, later } = await readAsked(services, COUNTED, query);
  const unscored = later[0] ? await countUnscored(services.db, later[0].day) : 0;
  return explainMean({ earlier, later, unscored }, query.score ?? 'overall', services.calendar);
}

export interface Move {
  before: number;
  after: number;
  /** The largest reason in the direction of the move. Absent when no input moved the score. */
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
    const reason = mainReason(
      reasonsFor(earlier, later, 'overall', calendar),
      later.overall - earlier.overall,
    );
    moves.set(later.hotelId, { before: earlier.overall, after: later.overall, reason });
  }
  return moves;
}
