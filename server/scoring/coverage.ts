import { sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { sum } from './curves.ts';
import type { Readings, ScoringModel } from './types.ts';

const STALE_AFTER_MS = 48 * HOUR_MS;
export const FULL_COVERAGE = 100;
export const PROVISIONAL_BELOW = 70;

export const isStale = (arrivedAt: string, now: Date) =>
  now.getTime() - Date.parse(arrivedAt) >= STALE_AFTER_MS;

/** The sources that a hotel is expected to have: those with data at more than half of the scored hotels. */
export const expectedSources = (model: ScoringModel, scoredHotels: Readings[]): SourceId[] =>
  sourcesIn(model).filter(
    (source) => scoredHotels.filter((readings) => readings[source]).length > scoredHotels.length / 2,
  );

export interface Coverage {
  /** From 0 to 100. */
  coverage: number;
  provisional: boolean;
  staleSources: SourceId[];
}

export function coverageOf(
  model: ScoringModel,
  readings: Readings,
  expected: SourceId[],
  now: Date,
): Coverage {
  const all = sourcesIn(model);
  const staleSources = all.filter((source) => readings[source] && isStale(readings[source].arrivedAt, now));
  const fresh = all.filter((source) => readings[source] && !staleSources.includes(source));
  const weightOf = (sources: SourceId[]) => sum(sources.map((source) => model[source].scoringWeight));

  const expectedWeight = weightOf(expected);
  const coverage =
    expectedWeight === 0 ? FULL_COVERAGE : Math.min(FULL_COVERAGE, (100 * weightOf(fresh)) / expectedWeight);
  return { coverage, provisional: coverage < PROVISIONAL_BELOW, staleSources };
}
