import { expect, test } from 'vitest';
import { linePath } from '#renderer/shared/charts/paths.ts';
import { type Frame, plotOf } from '#renderer/shared/charts/plot.ts';

const MARGIN = { top: 10, right: 20, bottom: 30, left: 40 };

/** 120 by 100 pixels, inside its margin. */
const plotFor = (dayCount: number, frame: Partial<Frame> = {}) =>
  plotOf(
    { days: Array.from({ length: dayCount }, () => ''), domain: [50, 100], margin: MARGIN, ...frame },
    { width: 180, height: 140 },
  );

test('a line runs from edge to edge, and a day without a value is a gap, never a zero', () => {
  expect(linePath(plotFor(5), [50, 100, null, 75, 75])).toBe('M40,110L70,10M130,60L160,60');
});

test('bars, and a single day, stand in the middle of their bands', () => {
  expect([0, 1, 2].map(plotFor(3, { hasBands: true }).xOf)).toEqual([60, 100, 140]);
  expect(plotFor(1).xOf(0)).toBe(100);
});

test('the pointer finds the nearest day, also beyond the ends', () => {
  expect([0, 54, 56, 160, 999].map(plotFor(5).placeNear)).toEqual([0, 0, 1, 4, 4]);
  expect([40, 79, 81].map(plotFor(3, { hasBands: true }).placeNear)).toEqual([0, 0, 1]);
});

test('an axis with no span still places its value', () => {
  expect(plotFor(2, { domain: [0, 0] }).yOf(0)).toBe(110);
});
