import { criteriaOf, SOURCE_IDS, type Criterion, type SourceId } from '#contract/catalogue/index.ts';
import { sum } from '#server/scoring/curves.ts';
import { score } from '#server/scoring/score.ts';
import type { Reading, ScoringModel } from '#server/scoring/types.ts';
import type { Calendar, Day } from '#server/time/calendar.ts';
import { meanOf } from './days.ts';
import type { Snapshot } from './snapshot.ts';

/** One criterion, added up over the report's hotels. */
export interface Finding extends Pick<Criterion, 'id' | 'kind'> {
  /** Only a manual group has a name of its own. */
  name?: string;
  count: number;
  of: number;
  /** At how many hotels the count is above 0. */
  hotels: number;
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
}

type Subject = Pick<Finding, 'id' | 'kind' | 'name'>;

const latest = (texts: (string | undefined)[]) =>
  texts.reduce((found, text) => (text && (!found || text > found) ? text : found), undefined);

function addUp(subject: Subject, readings: Reading[]): Finding {
  const measures = readings.flatMap((reading) => reading.measures[subject.id] ?? []);
  return {
    ...subject,
    count: sum(measures.map(({ count }) => count)),
    of: sum(measures.map(({ of }) => of)),
    hotels: measures.filter(({ count }) => count > 0).length,
    lastDay: latest(measures.map(({ lastDay }) => lastDay)),
  };
}

/** Every manual group, and of a vendor's criteria the faults that were found and that cost points. */
function findingsOf(source: SourceId, model: ScoringModel, readings: Reading[]): Finding[] {
  if (source === 'manualEntries') {
    return model[source].categories.flatMap(({ name, criteria }) =>
      criteria.map(({ id }) => addUp({ id, name, kind: 'share' }, readings)),
    );
  }
  const weighed = model[source].categories
    .flatMap(({ criteria }) => criteria)
    .filter(({ weight }) => weight !== 0);
  return criteriaOf(source)
    .filter(({ id, isGood }) => !isGood && weighed.some((criterion) => criterion.id === id))
    .map(({ id, kind }) => addUp({ id, kind }, readings))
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
  return SOURCE_IDS.map((source) => {
    const readings = [...byHotel.values()].flatMap((ofHotel) => ofHotel[source] ?? []);
    const arrivedAt = latest(readings.map((reading) => reading.arrivedAt));
    return {
      source,
      hotels: readings.length,
      score: meanOf(readings.map((reading) => score(model, { [source]: reading })?.measured ?? null)),
      lastArrival: arrivedAt ? calendar.dayOf(new Date(arrivedAt)) : null,
      figures: totalFigures(readings),
      findings: findingsOf(source, model, readings),
    };
  });
}
