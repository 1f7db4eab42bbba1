import { entriesIn, findCriterion, isManual, type SourceId, type Unit } from '#contract/catalogue/index.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { costOf, score, valuesOf } from '#server/scoring/score.ts';
import type { ModelSource, Reading } from '#server/scoring/types.ts';
import { meanOf } from './days.ts';
import type { Snapshot } from './snapshot.ts';

/** A source lists this many of its faults, and counts the rest. */
const MOST_FAULTS = 12;

/** One criterion, added up over the report's hotels. */
export interface Finding {
  id: string;
  /** A manual group has a name of its own, and no unit. */
  name?: string;
  unit?: Unit;
  count: number;
  of: number;
  /** At how many hotels the count is above 0. */
  hotels: number;
  /** At how many hotels a manual group does not apply. */
  notApplicable?: number;
  lastDay?: Day;
}

export interface SourceSummary {
  source: SourceId;
  /** How many hotels have data from it. Without any, the rest is empty. */
  hotels: number;
  /** What they would score on this source alone, on average. */
  score: number | null;
  lastArrival: Day | null;
  figures: Record<string, number>;
  findings: Finding[];
  /** How many more faults there are, each of which costs less. */
  unlisted: number;
  /** The categories that it does not measure, and at how many of the hotels. */
  notMeasured: { category: string; hotels: number }[];
}

type Subject = Pick<Finding, 'id' | 'name' | 'unit'>;

const later = (one: string | undefined, other: string | undefined) =>
  other && (!one || other > one) ? other : one;

function addUp(subject: Subject, readings: Reading[]): Finding {
  const total: Finding = { count: 0, of: 0, hotels: 0, lastDay: undefined, ...subject };
  for (const { measures } of readings) {
    const measure = measures[subject.id];
    if (!measure) continue;
    total.count += measure.count;
    total.of += measure.of;
    if (measure.count > 0) total.hotels += 1;
    total.lastDay = later(total.lastDay, measure.lastDay);
  }
  return total;
}

const groupsOf = ({ categories }: ModelSource, readings: Reading[]): Finding[] =>
  categories.flatMap(({ id: group, name, criteria }) => {
    const notApplicable = readings.filter((reading) => reading.notApplicable?.includes(group)).length;
    return criteria.map(({ id }) => ({ ...addUp({ id, name }, readings), notApplicable }));
  });

/** The criteria that have faults and cost points, each with a cost to rank it by. */
const faultsOf = (source: SourceId, { categories }: ModelSource, readings: Reading[]) =>
  categories.flatMap((category) =>
    category.criteria.flatMap(({ id, weight }) => {
      const criterion = findCriterion(source, id);
      if (!criterion || criterion.isGood || weight === 0) return [];
      const finding = addUp({ id, unit: criterion.unit }, readings);
      const costs = readings.map(({ measures }) => costOf(weight, measures[id]?.level ?? 0));
      return finding.count > 0 ? { finding, cost: valuesOf([category]) * sum(costs) } : [];
    }),
  );

/** Every manual group, or another source's costliest faults in its own order. */
function findingsOf(source: SourceId, weights: ModelSource, readings: Reading[]) {
  if (isManual(source)) return { findings: groupsOf(weights, readings), unlisted: 0 };
  const faults = faultsOf(source, weights, readings);
  const listed = faults.toSorted((one, other) => other.cost - one.cost).slice(0, MOST_FAULTS);
  return {
    findings: faults.filter((fault) => listed.includes(fault)).map(({ finding }) => finding),
    unlisted: faults.length - listed.length,
  };
}

function totalFigures(readings: Reading[]) {
  const totals: Record<string, number> = {};
  for (const [name, figure] of readings.flatMap(({ figures }) => Object.entries(figures))) {
    totals[name] = (totals[name] ?? 0) + figure;
  }
  return totals;
}

export function summariseSources(
  { model, readings: byHotel }: Snapshot,
  calendar: Calendar,
): SourceSummary[] {
  return entriesIn(model).map(([source, weights]) => {
    const readings = [...byHotel.values()].flatMap((ofHotel) => ofHotel[source] ?? []);
    const arrivedAt = readings
      .map((reading) => reading.arrivedAt)
      .toSorted()
      .at(-1);
    return {
      source,
      hotels: readings.length,
      score: meanOf(readings.map((reading) => score(model, { [source]: reading })?.measured ?? null)),
      lastArrival: arrivedAt ? calendar.dayOf(new Date(arrivedAt)) : null,
      figures: totalFigures(readings),
      ...findingsOf(source, weights, readings),
      notMeasured: weights.categories
        .map(({ id }) => ({
          category: id,
          hotels: readings.filter((one) => one.notMeasured?.includes(id)).length,
        }))
        .filter(({ hotels }) => hotels > 0),
    };
  });
}
