// What one hotel's results mean: levels, findings, and why an earlier finding is gone. No I/O.
import type { Closure } from '#contract/calls/findings.ts';
import type { OwnCheck, OwnSource } from '#contract/calls/own-sources.ts';
import type { HotelScope } from '#server/engine/assessor.ts';
import type { Assessment, FindingKeys, SourceFinding, SpellFacts } from '#server/engine/inspection.ts';
import type { Fault } from '#server/engine/own-sources/tables.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { eventMeasure, shareMeasure } from '#server/scoring/measures.ts';
import type { Levels, Measure } from '#server/scoring/types.ts';

/** What the latest file that covered one check at one hotel said. */
export interface CheckResult {
  arrivedAt: Date;
  failed: number;
  /** Null for an `open` check. */
  total: number | null;
  /** Empty where the file gave numbers, or the check keeps counts only. */
  faults: Fault[];
  /** The keys of the earlier faults that it shows to be mended. Any other that it lacks has merely left. */
  mended: string[];
}

/** One hotel's, by the check's pid. */
export type HotelResults = Map<number, CheckResult>;

type Definition = Pick<OwnSource, 'checks' | 'stale_after_days'>;
type Scope = Pick<HotelScope, 'hotelId' | 'size' | 'falsePositives'>;

export const staleAfter = (arrivedAt: Date, days: number) =>
  new Date(arrivedAt.getTime() + days * DAY_MS).toISOString();

export const countKeyPrefix = (check: Pick<OwnCheck, 'id'>) => `${check.id}:hotel-`;

/** The key of the one finding that stands for all the faults of a check that keeps counts only. */
export const countKey = (check: Pick<OwnCheck, 'id'>, hotelId: number) => countKeyPrefix(check) + hotelId;

/** Once a check stops keeping counts only, its open count stays until a file says who failed. */
export const isCounted = (check: OwnCheck, { faults }: CheckResult, isCountOpen: boolean) =>
  check.counts_only || (isCountOpen && faults.length === 0);

function measureOf(check: OwnCheck, result: CheckResult, scope: Scope, fixed: FindingKeys): Measure {
  const gone = result.faults.filter(({ key }) => fixed.has(key) || scope.falsePositives.has(key));
  const failed = fixed.has(countKey(check, scope.hotelId)) ? 0 : result.failed - gone.length;
  return result.total === null ? eventMeasure(failed, scope.size) : shareMeasure(failed, result.total);
}

/** A share of nobody measures nothing. */
const withData = ({ checks }: Definition, results: HotelResults) =>
  checks.flatMap((check) => {
    const result = results.get(check.pid);
    return result && result.total !== 0 ? [{ check, result }] : [];
  });

/** Undefined where no check has data. A fresh check must not vouch for an old one, so the oldest dates them all. */
export function levelsOf(
  source: Definition,
  results: HotelResults,
  scope: Scope,
  fixed: FindingKeys = new Set(),
): Levels | undefined {
  const measured = withData(source, results);
  if (measured.length === 0) return undefined;

  const measures = Object.fromEntries(
    measured.map(({ check, result }) => [check.id, measureOf(check, result, scope, fixed)]),
  );
  const notMeasured = source.checks.map(({ id }) => id).filter((id) => !measures[id]);
  const oldest = Math.min(...measured.map(({ result }) => result.arrivedAt.getTime()));
  return {
    measures,
    cap: NO_CAP,
    figures: {},
    staleAt: staleAfter(new Date(oldest), source.stale_after_days),
    ...(notMeasured.length > 0 && { notMeasured }),
  };
}

function findingsOf(check: OwnCheck, result: CheckResult, scope: Scope, open: Pick<FindingKeys, 'has'>) {
  const { failed, total, faults } = result;
  const count = countKey(check, scope.hotelId);
  if (!isCounted(check, result, open.has(count)))
    return faults.filter(({ key }) => !scope.falsePositives.has(key));
  const detail = total === null ? String(failed) : `${failed} / ${total}`;
  const counted = { key: count, subject: '', detail, count: failed };
  return failed === 0 ? [] : [{ ...counted, isCertain: true } as const];
}

function closuresOf({ checks }: Definition, results: HotelResults) {
  const held = new Set(checks.filter(({ pid }) => results.has(pid)).map(({ id }) => id));
  const mended = new Set([...results.values()].flatMap((result) => result.mended));
  return ({ criterion, key }: SpellFacts): Closure => {
    if (!held.has(criterion)) return 'unlinked';
    return mended.has(key) ? 'fixed' : 'retired';
  };
}

export function assess(source: Definition, results: HotelResults, scope: HotelScope): Assessment {
  const knownSince = new Map(scope.openSpells.map(({ key, since }) => [key, since]));
  const findings = withData(source, results).flatMap(({ check, result }) =>
    findingsOf(check, result, scope, knownSince).map((found): SourceFinding => ({
      ...found,
      criteria: [check.id],
      since: knownSince.get(found.key) ?? result.arrivedAt,
      severity: check.severity,
      effect: 'mended',
    })),
  );
  return {
    levels: levelsOf(source, results, scope),
    findings,
    closureOf: closuresOf(source, results),
  };
}
