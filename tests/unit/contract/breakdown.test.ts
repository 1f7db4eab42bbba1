import fc from 'fast-check';
import { expect, test } from 'vitest';
import { balance, largest, rounded, totalOf } from '#contract/breakdown.ts';

const linesOf = (all: number[]) => all.map((points) => ({ points }));

test('rounded lines add up to the rounded scores, and none strays by more than a hundredth', () => {
  const points = fc.integer({ min: -50_000, max: 50_000 }).map((count) => count / 9973);
  fc.assert(
    fc.property(points, fc.array(points, { minLength: 1 }), (start, all) => {
      const lines = all.map((exact) => ({ exact, points: exact }));
      const end = start + totalOf(lines);
      const shown = balance(start, lines, end);
      expect(rounded(start) + totalOf(shown)).toBeCloseTo(rounded(end), 8);
      expect(shown.filter((line) => Math.abs(line.points - line.exact) > 0.0100001)).toEqual([]);
    }),
    { seed: 20_260_401, numRuns: 200 },
  );
});

test('the odd hundredth goes to the line nearest to it, and a line of nothing is left out', () => {
  expect(balance(0, linesOf([1.003, 1.004, 0.003]), 2.01)).toEqual(linesOf([1, 1.01]));
});

test('small lines are set aside, but never a single one', () => {
  expect(largest(linesOf([1, -3, 2]), 1)).toEqual({ shown: linesOf([-3]), rest: linesOf([2, 1]) });
  expect(largest(linesOf([1, -3]), 1)).toEqual({ shown: linesOf([-3, 1]), rest: [] });
});
