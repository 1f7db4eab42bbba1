import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MOST_TREND_SERIES, TREND_STEPS } from '#contract/calls/trends.ts';
import { blankDay } from '#server/outputs/trends/day-facts.ts';
import { HotelSet } from '#server/outputs/trends/hotel-set.ts';
import { capMarksOf } from '#server/outputs/trends/lines.ts';
import { splitByTag } from '#server/outputs/trends/series.ts';
import { workOf } from '#server/outputs/trends/work.ts';
import { addDays, daysFrom } from '#server/platform/time/calendar.ts';

const DAY = '2026-06-17';
const hotels = new HotelSet([1]);

test.each([
  [[], null],
  [[0], 0],
  [[9, 0], 4.5],
  [[400, 2, 2], 2],
  [[7, 1, 30, 3], 5],
])('the median of fixes that took %j days is %s', (daysToFix, median) => {
  const fixes = { fixed: daysToFix.map(() => 1), daysToFix, wereOnTime: daysToFix.map(() => null) };
  const question = { range: { first: DAY, last: DAY }, step: 'week', hotels, wholeFrom: DAY } as const;
  expect(workOf([{ ...blankDay(DAY), ...fixes }], question).total).toMatchObject({
    median_days_to_fix: median,
    on_time_share: null,
  });
});

test('the weeks or months of a range hold each of its days once', () => {
  const shape = [fc.nat(1500), fc.nat(100), fc.constantFrom(...TREND_STEPS)] as const;
  const holds = fc.property(...shape, (back, length, step) => {
    const range = { first: addDays(DAY, -back), last: addDays(DAY, length - back) };
    const { stretches } = workOf([], { range, step, hotels, wholeFrom: DAY });
    expect(stretches.flatMap(({ from, to }) => daysFrom(from, to))).toEqual(
      daysFrom(range.first, range.last),
    );
  });
  fc.assert(holds, { seed: 42 });
});

test('a cap is marked again when it tightens or comes back, but not when it eases', () => {
  const days = [70, 70, 40, 70, null, 70].map((cap, nth) => ({
    ...blankDay(addDays(DAY, nth)),
    ...(cap && { capped: [1], caps: [cap] }),
  }));
  expect(capMarksOf(days, hotels).map(({ day }) => day)).toEqual([DAY, addDays(DAY, 2), addDays(DAY, 5)]);
});

test('a tag with too many values is refused', () => {
  const many = Array.from({ length: MOST_TREND_SERIES + 1 }, (_, id) => ({
    id,
    tags: { City: `City ${id}` },
  }));
  expect(splitByTag(many.slice(1), 'City')).toHaveLength(MOST_TREND_SERIES);
  expect(() => splitByTag(many, 'City')).toThrow('“City” has 61 values');
});
