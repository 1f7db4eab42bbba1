import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NEW_CHECK } from '#contract/calls/own-sources.ts';
import { withoutSource, withSource } from '#server/connectors/own-sources/definition.ts';
import { assess, levelsOf } from '#server/connectors/own-sources/levels.ts';
import { createCalendar } from '#server/platform/time/calendar.ts';
import { coverageOf } from '#server/scoring/coverage.ts';
import { sum } from '#server/scoring/curves.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { reasonsFor, scoreOf } from '#server/scoring/reasons.ts';
import { score } from '#server/scoring/score.ts';
import { weightEffect } from '#server/scoring/weight-effect.ts';
import { agent, AS_OF, daysAgo, levelsOf as vendorLevels, times } from '../../scoring/facts.ts';

const ID = 'custom:1';
const SCOPE = {
  hotelId: 1,
  size: 50,
  falsePositives: new Set<string>(),
  openSpells: [],
  sites: [],
  asOf: AS_OF,
};

const check = (kind, pid, fields = {}) => ({
  ...NEW_CHECK,
  pid,
  kind,
  id: `${kind}-${pid}`,
  name: `Check ${pid}`,
  awareness: 10,
  ...fields,
});
const sourceOf = (checks, api_scoring_weight = 35) =>
  ({ id: ID, name: 'Training', api_scoring_weight, stale_after_days: 30, checks }) as const;
const result = (keys: string[], total: number | null, fields = {}) => ({
  arrivedAt: AS_OF,
  failed: keys.length,
  total,
  faults: keys.map((key) => ({ key, subject: key, detail: '' })),
  mended: [],
  ...fields,
});

const [COURSE, FLAWS] = [check('share', 1, { awareness: 30 }), check('open', 2, { weight: -0.5 })];
const SOURCE = sourceOf([COURSE, FLAWS]);
const MODEL = withSource(defaultModel(), SOURCE);
const RESULTS = new Map([
  [1, result(['ana', 'bo'], 8)],
  [2, result(['flaw'], null)],
]);

function readingsOf(source, results, scope = SCOPE) {
  const levels = levelsOf(source, results, scope);
  return levels ? { [ID]: { ...levels, arrivedAt: AS_OF.toISOString() } } : {};
}

test('a share costs the part that failed, and open rows count as events do', () => {
  // 2 of 8 failed. One row in 50 machines is level 0.5, at half weight.
  expect(score(MODEL, readingsOf(SOURCE, RESULTS))?.overall).toBeCloseTo((30 * 75 + 10 * 75) / 40);
  const scope = { ...SCOPE, falsePositives: new Set(['ana', 'flaw']) };
  expect(score(MODEL, readingsOf(SOURCE, RESULTS, scope))?.overall).toBeCloseTo((30 * 87.5 + 10 * 100) / 40);
  expect(assess(SOURCE, RESULTS, scope).findings.map(({ key }) => key)).toEqual(['bo']);
});

test('a check with no data, or a share of nobody, has no mass and is missing from coverage', () => {
  const flawsAlone = new Map([[2, result(['flaw'], null)]]);
  for (const results of [flawsAlone, new Map([...flawsAlone, [1, result([], 0)]])]) {
    const readings = readingsOf(SOURCE, results);
    expect(score(MODEL, readings)?.overall).toBeCloseTo(75);
    expect(coverageOf(MODEL, readings, [ID], AS_OF)).toMatchObject({ coverage: 25, provisional: true });
  }
  expect(levelsOf(SOURCE, new Map([[1, result([], 0)]]), SCOPE)).toBeUndefined();
});

test.each([
  [29, []],
  [30, [ID]],
])('with one check %i days old and the other fresh, the stale sources are %j', (age, staleSources) => {
  const results = new Map([...RESULTS, [1, result([], 8, { arrivedAt: daysAgo(age) })]]);
  expect(coverageOf(MODEL, readingsOf(SOURCE, results), [ID], AS_OF)).toMatchObject({ staleSources });
});

test('only a fault that the file shows to be mended is fixed', () => {
  const { closureOf } = assess(SOURCE, new Map([[1, result([], 7, { mended: ['ana'] })]]), SCOPE);
  const closures = [
    ['ana', COURSE.id],
    ['bo', COURSE.id],
    ['flaw', FLAWS.id],
    ['old', 'share-9'],
  ].map(([key, criterion]) => closureOf({ key, criterion } as never));
  expect(closures).toEqual(['fixed', 'retired', 'unlinked', 'unlinked']);
});

test('counts alone make one finding, whose fix clears them all', () => {
  const source = sourceOf([{ ...COURSE, counts_only: true }]);
  const results = new Map([[1, result([], 40, { failed: 12 })]]);
  const { findings } = assess(source, results, SCOPE);
  expect(findings).toMatchObject([{ subject: '', detail: '12 / 40', count: 12, isCertain: true }]);
  expect(levelsOf(source, results, SCOPE, new Set([findings[0].key]))?.measures).toEqual({
    [COURSE.id]: { level: 0, count: 0, of: 40 },
  });
});

const PIDS = [1, 2, 3, 4];
const kindOf = (pid: number) => (pid % 2 === 1 ? 'share' : 'open');
const weights = fc.record({
  awareness: fc.nat(30),
  compliance: fc.nat(30),
  weight: fc.constantFrom(-1, -0.4),
});
/** Undefined once it is deleted. */
const definition = fc.option(
  fc
    .tuple(fc.subarray(PIDS), fc.array(weights, { minLength: 5, maxLength: 5 }), fc.nat(50))
    .map(([pids, all, weight]) =>
      sourceOf(
        pids.map((pid) => check(kindOf(pid), pid, all[pid])),
        weight,
      ),
    ),
  { nil: undefined },
);
const counts = fc.array(fc.option(fc.nat(9)), { minLength: 5, maxLength: 5 });
const sentinelOne = {
  ...vendorLevels({ agents: times(40, agent) }).sentinelOne,
  arrivedAt: AS_OF.toISOString(),
};

function dayOf(source, failedBy: (number | null)[]) {
  const results = PIDS.flatMap((pid) => {
    const failed = failedBy[pid];
    return failed === null
      ? []
      : [[pid, result([], kindOf(pid) === 'share' ? 9 : null, { failed })] as const];
  });
  const model = source ? withSource(defaultModel(), source) : withoutSource(MODEL, SOURCE);
  return {
    model,
    readings: { sentinelOne, ...(source && readingsOf(source, new Map(results))) },
    bonus: 0,
    cap: 100,
  };
}
const moveOf = (earlier, later) => (scoreOf(later, 'overall') ?? 0) - (scoreOf(earlier, 'overall') ?? 0);
const RUNS = { seed: 15, numRuns: 300 };

test('whatever is edited, deleted or imported between two days, the reasons add up to the move', () => {
  fc.assert(
    fc.property(definition, counts, definition, counts, (was, before, is, after) => {
      const [earlier, later] = [dayOf(was, before), dayOf(is, after)];
      const reasons = reasonsFor(earlier, later, 'overall', createCalendar('UTC'));
      expect(sum(reasons.map(({ points }) => points))).toBeCloseTo(moveOf(earlier, later), 6);
    }),
    RUNS,
  );
});

test("a move with nothing imported is all the edit's, and none of it the hotel's own", () => {
  fc.assert(
    fc.property(definition, definition, counts, (was, is, imported) => {
      const known = imported.map((failed, pid) =>
        was?.checks.some((each) => each.pid === pid) ? failed : null,
      );
      const [earlier, later] = [dayOf(was, known), dayOf(is, known)];
      expect(weightEffect(earlier, later)).toBeCloseTo(moveOf(earlier, later), 6);
    }),
    RUNS,
  );
});
