// The best fixes of a stored day, from its levels alone. A fix list reads its hotel's facts, which are only ever
// today's, and too slow to read for every hotel.
import type { Worth } from '#contract/calls/fixes.ts';
import { findCriterion, isManual, sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import type { StoredDay } from '#server/features/explanations/stored-days.ts';
import { NO_CAP, sum } from '#server/scoring/curves.ts';
import { score } from '#server/scoring/score.ts';
import { NOISE, withoutCap } from '#server/scoring/standing.ts';
import type { ModelCategory, ModelCriterion, Readings } from '#server/scoring/types.ts';

const BEST_FIXES = 5;

type ScoredHotel = Pick<StoredDay, 'model' | 'readings' | 'bonus'>;

/** All that can be fixed in one category. Its criteria overlap, so a day's levels cannot price them apart. */
export interface StoredFix extends Worth {
  source: SourceId;
  category: string;
  /** A manual group's. */
  name?: string;
  /** How many hotels would gain. */
  hotels: number;
}

const kindOf = (source: SourceId, { id }: ModelCriterion) => findCriterion(source, id)?.unit.kind;

/** Events and requests have happened, and a criterion with no minutes has no action that ends it. */
function isFixable(source: SourceId, criterion: ModelCriterion): boolean {
  if (isManual(source)) return true;
  const fault = findCriterion(source, findCriterion(source, criterion.id)?.opposite ?? criterion.id);
  return fault?.minutes !== undefined && (fault.unit.kind === 'share' || fault.unit.kind === 'open');
}

function afterFixing(readings: Readings, source: SourceId, { criteria }: ModelCategory): Readings {
  const reading = readings[source];
  if (!reading) return readings;
  const fixed = criteria.filter((criterion) => isFixable(source, criterion));
  const clean = fixed.map(({ id, weight }) => [id, { level: Number(weight > 0), count: 0, of: 0 }] as const);
  // A cap that a fix can lift rests on something that is still open.
  const cap = fixed.some((criterion) => kindOf(source, criterion) === 'open') ? NO_CAP : reading.cap;
  const measures = { ...reading.measures, ...Object.fromEntries(clean) };
  return { ...readings, [source]: { ...reading, measures, cap } };
}

function gainOf({ model, readings, bonus }: ScoredHotel, source: SourceId, category: ModelCategory) {
  const before = score(model, readings, bonus);
  const after = score(model, afterFixing(readings, source, category), bonus);
  if (!before || !after) return { points: 0, uncapped: 0 };
  return { points: after.overall - before.overall, uncapped: withoutCap(after) - withoutCap(before) };
}

const fullPoints = ({ points, points_after_cap = points }: Worth) => points_after_cap;

/** Best first, in points of the mean over these records, which are of one day and so share their model. */
export function bestFixesOf(hotels: ScoredHotel[]): StoredFix[] {
  const model = hotels[0]?.model;
  if (!model) return [];

  function price(source: SourceId, category: ModelCategory): StoredFix {
    const gains = hotels.map((hotel) => gainOf(hotel, source, category));
    const points = sum(gains.map((gain) => gain.points)) / hotels.length;
    const uncapped = sum(gains.map((gain) => Math.max(gain.points, gain.uncapped))) / hotels.length;
    return {
      source,
      category: category.id,
      name: category.name,
      hotels: gains.filter((gain) => Math.max(gain.points, gain.uncapped) > NOISE).length,
      points,
      ...(uncapped > points + NOISE && { points_after_cap: uncapped }),
    };
  }

  return sourcesIn(model)
    .flatMap((source) =>
      model[source].categories
        .filter(({ criteria }) => criteria.some((criterion) => isFixable(source, criterion)))
        .map((category) => price(source, category)),
    )
    .filter((fix) => fix.hotels > 0)
    .toSorted((one, other) => other.points - one.points || fullPoints(other) - fullPoints(one))
    .slice(0, BEST_FIXES);
}
