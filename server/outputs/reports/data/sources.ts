import { criteriaOf, isManual, sourcesIn, type SourceId, type Unit } from '#contract/catalogue/index.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { score } from '#server/scoring/score.ts';
import type { Reading, ScoringModel } from '#server/scoring/types.ts';
import { meanOf } from './days.ts';
import type { Snapshot } from './snapshot.ts';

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

/** Every manual group, plus the vendor criteria that have faults and cost points. */
function findingsOf(source: SourceId, model: ScoringModel, readings: Reading[]): Finding[] {
  if (isManual(source)) {
    return model[source].categories.flatMap(({ id: group, name, criteria }) => {
      const notApplicable = readings.filter((reading) => reading.notApplicable?.includes(group)).length;
      return criteria.map(({ id }) => ({ ...addUp({ id, name }, readings), notApplicable }));
    });
  }
  const weighed = model[source].categories
    .flatMap(({ criteria }) => criteria)
    .filter(({ weight }) => weight !== 0);
  return criteriaOf(source)
    .filter(({ id, isGood }) => !isGood && weighed.some((criterion) => criterion.id === id))
    .map(({ id, unit }) => addUp({ id, unit }, readings))
    .filter(({ count }) => count > 0);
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
  return sourcesIn(model).map((source) => {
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
      findings: findingsOf(source, model, readings),
      notMeasured: model[source].categories
        .map(({ id }) => ({
          category: id,
          hotels: readings.filter((one) => one.notMeasured?.includes(id)).length,
        }))
        .filter(({ hotels }) => hotels > 0),
    };
  });
}
