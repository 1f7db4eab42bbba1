// What an own source's checks add to its requirement. It does no I/O.
import type { Gap } from '#contract/calls/evidence.ts';
import { findCriterion } from '#contract/catalogue/index.ts';
import { sum } from '#server/scoring/curves.ts';
import type { Reading } from '#server/scoring/types.ts';
import type { OpenCounts } from './finding-counts.ts';
import { gapOf } from './gaps.ts';
import type { Origin } from './origins.ts';
import type { DayReadings, SourceDays } from './source-days.ts';

/** Each check that had data, added up over the hotels. Most faults first. */
export const checkFigures = ({ source, checks }: Origin, readings: Reading[]) =>
  checks
    ?.flatMap((criterion) => {
      const measures = readings.flatMap((reading) => reading.measures[criterion] ?? []);
      if (measures.length === 0) return [];
      const isShare = findCriterion(source, criterion)?.unit.kind === 'share';
      const of = isShare ? sum(measures.map((measure) => measure.of)) : null;
      return { criterion, count: sum(measures.map(({ count }) => count)), of };
    })
    .toSorted((one, other) => other.count - one.count);

/** The days with current data for only some of the checks. */
export function partlyMeasuredGap({ source, checks }: Origin, current: SourceDays[]): Gap[] {
  if (!checks) return [];
  const partial = current.filter(({ notMeasured }) => notMeasured?.length);
  const missing = new Set(partial.flatMap(({ notMeasured }) => notMeasured ?? []));
  return gapOf('partly_measured', source, partial, ({ days }) => days).map((gap) => ({
    ...gap,
    checks: checks.filter((check) => missing.has(check)),
  }));
}

/** Results that came as numbers name nobody, so they make no finding, and would otherwise leave no gap. */
export function unlistedGap({ source, checks }: Origin, atEnd: DayReadings['readings'], open: OpenCounts[]) {
  if (!checks) return [];
  const listed = new Set(open.map(({ hotelId, criterion }) => `${hotelId} ${criterion}`));
  return gapOf('unlisted', source, atEnd, ({ hotelId, reading }) =>
    sum(
      checks.map((check) => (listed.has(`${hotelId} ${check}`) ? 0 : (reading.measures[check]?.count ?? 0))),
    ),
  );
}
