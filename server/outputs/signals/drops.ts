import { DROP_POINTS } from '#contract/calls/alerts.ts';
import { staleAmong } from '#server/engine/coverage/arrivals.ts';
import { noticesOf, type Item } from '#server/outputs/notices/notice.ts';
import { DAY_MS, type Day } from '#server/platform/time/calendar.ts';
import { alertedHotels, type Followed, type Look, type ScoredHotel } from './look.ts';

export interface ToldDrop {
  property_id: number;
  /** The score to get back to, under the weights of `version`. */
  before: number;
  version: number;
  day: Day;
  told_at: Date;
  basis: string[];
  gaps: string[];
}

/** Drops this close together are made up together, as in Needs attention. */
const ONE_FALL_MS = 7 * DAY_MS;

const gapsOf = ({ arrivals, unseen }: ScoredHotel, now: Date) => [...staleAmong(arrivals, now), ...unseen];

function isWithin(some: string[], all: string[]): boolean {
  const known = new Set(all);
  return some.every((id) => known.has(id));
}

const ownFall = ({ before, score, weight_points = 0 }: Item<'score.dropped'>) =>
  before + weight_points - score;

/**
 * A drop is made up when the score is back within a point under the weights that it fell by, and rests on no less
 * than it did then.
 */
export function followDrops(look: Look, told: ToldDrop[]): Followed<ToldDrop> {
  const { now, hotels } = look;
  const followed = new Map(told.map((row) => [row.property_id, row]));
  const dropped: Item<'score.dropped'>[] = [];
  for (const scored of alertedHotels(look, 'drop')) {
    const { hotel, day, score, version, gainFromWeights = 0, basis, figures } = scored;
    const { before = score, weight_points } = figures;
    dropped.push({ hotel, score, before, weight_points });
    const level = before + (weight_points ?? 0);

    const earlier = followed.get(hotel.pid);
    const isSameFall = earlier && now.getTime() - earlier.told_at.getTime() < ONE_FALL_MS;
    followed.set(hotel.pid, {
      property_id: hotel.pid,
      before: isSameFall ? Math.max(earlier.before + gainFromWeights, level) : level,
      version,
      day,
      told_at: now,
      basis,
      gaps: gapsOf(scored, now),
    });
  }

  const left: ToldDrop[] = [];
  const recovered: Item<'score.recovered'>[] = [];
  for (const [hotelId, row] of followed) {
    const scored = hotels.get(hotelId);
    // Without one of its sites, sources or checks the score measures something else, and cannot be said to be back.
    if (!scored?.isOpen || !isWithin(row.basis, scored.basis)) continue;
    const weight_points = (row.version !== scored.version && scored.gainFromWeights) || undefined;
    const isBack = row.before + (weight_points ?? 0) - scored.score < DROP_POINTS.min;
    if (isBack && isWithin(gapsOf(scored, now), row.gaps))
      recovered.push({ hotel: scored.hotel, score: scored.score, before: row.before, weight_points });
    else left.push(row);
  }

  dropped.sort((one, other) => ownFall(other) - ownFall(one));
  return {
    notices: [...noticesOf('score.recovered', now, recovered), ...noticesOf('score.dropped', now, dropped)],
    told: left,
  };
}
