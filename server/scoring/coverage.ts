import type { SourceCategory } from '#contract/calls/dashboard.ts';
import { AXES, entriesIn, isManual, sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { sum } from './curves.ts';
import { weightsOf } from './model.ts';
import { scoreCategories, valuesOf } from './score.ts';
import type { Freshness, ModelSource, Reading, Readings, ScoringModel } from './types.ts';

export const STALE_AFTER_MS = 48 * HOUR_MS;
export const FULL_COVERAGE = 100;
export const PROVISIONAL_BELOW = 70;

export const isStale = ({ arrivedAt, staleAt }: Freshness, now: Date) =>
  now.getTime() >= (staleAt ? Date.parse(staleAt) : Date.parse(arrivedAt) + STALE_AFTER_MS);

/** How much of a source is measured at a hotel, from 0 to 1. */
function measuredShare({ categories }: ModelSource, reading: Reading | undefined): number {
  if (!reading) return 0;
  const missing = valuesOf(categories.filter(({ id }) => reading.notMeasured?.includes(id)));
  return missing === 0 ? 1 : (valuesOf(categories) - missing) / valuesOf(categories);
}

/** Whether a hotel's score rests on nothing but what admins entered. */
const isManualAlone = (model: ScoringModel, readings: Readings) =>
  scoreCategories(model, readings).every(
    ({ source, mass }) => isManual(source) || AXES.every((axis) => mass[axis] === 0),
  );

export const namedSources = (model: ScoringModel) =>
  sourcesIn(model).filter((source) => model[source]?.isExpected);

/**
 * The sources that a hotel is expected to have: those that an admin named, or else those with data at more than half
 * of the scored hotels. Hotels with manual entries alone have no say, or enough of them would make every stale vendor
 * optional.
 */
export function expectedSources(model: ScoringModel, scoredHotels: Readings[]): SourceId[] {
  const named = namedSources(model);
  if (named.length > 0) return named;

  const voters = scoredHotels.filter((readings) => !isManualAlone(model, readings));
  return sourcesIn(model).filter(
    (source) => voters.filter((readings) => readings[source]).length > voters.length / 2,
  );
}

export interface Coverage {
  /** From 0 to 100. */
  coverage: number;
  provisional: boolean;
  staleSources: SourceId[];
  notMeasured: SourceCategory[];
}

/** The categories that would count at a hotel, if their vendor measured them there. */
export const notMeasuredIn = (model: ScoringModel, readings: Readings): SourceCategory[] =>
  entriesIn(model).flatMap(([source, { categories }]) =>
    categories
      .filter((category) => readings[source]?.notMeasured?.includes(category.id) && valuesOf([category]) > 0)
      .map(({ id }) => ({ source, category: id })),
  );

export function coverageOf(
  model: ScoringModel,
  readings: Readings,
  expected: SourceId[],
  now: Date,
): Coverage {
  const staleSources = sourcesIn(model).filter(
    (source) => readings[source] && isStale(readings[source], now),
  );
  const freshWeight = sum(
    entriesIn(model)
      .filter(([source]) => !staleSources.includes(source))
      .map(([source, weights]) => weights.scoringWeight * measuredShare(weights, readings[source])),
  );

  const expectedWeight = sum(expected.map((source) => weightsOf(model, source).scoringWeight));
  const coverage =
    expectedWeight === 0 ? FULL_COVERAGE : Math.min(FULL_COVERAGE, (100 * freshWeight) / expectedWeight);
  return {
    coverage,
    provisional: coverage < PROVISIONAL_BELOW || isManualAlone(model, readings),
    staleSources,
    notMeasured: notMeasuredIn(model, readings),
  };
}
