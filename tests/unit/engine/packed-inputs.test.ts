import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packReadings, unpackReadings } from '#server/engine/daily-inputs/pack-readings.ts';
import { addDays, createCalendar, DAY_MS } from '#server/platform/time/calendar.ts';
import { eventMeasure, fadedMeasure, rateMeasure, shareMeasure } from '#server/scoring/measures.ts';

const DAY = '2026-03-10';
const WRITTEN_AT = new Date('2026-03-10T18:00:00Z');

const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** A jsonb column gives keys back in an order of its own. */
const reordered = (outline) => Object.fromEntries(Object.entries(viaJson(outline)).toReversed());

const count = fc.oneof(
  fc.constant(0),
  fc.nat(80),
  fc.nat(2 ** 40),
  fc.double({ min: 0, max: 1e4, noNaN: true }),
);
const size = fc.constantFrom(0, 1, 72, 72, 72, 2_858_262);
const day = fc.integer({ min: -400, max: 2 }).map((days) => addDays(DAY, days));
const time = fc
  .integer({ min: -400 * DAY_MS, max: 400 * DAY_MS })
  .map((ms) => new Date(WRITTEN_AT.getTime() + ms).toISOString());
const names = fc.array(fc.constantFrom('low', 'share-1', 'share-10', 'group-2', '7', 'Zero'));

const context = { asOf: WRITTEN_AT, calendar: createCalendar('UTC'), size: 72 };

const measure = fc
  .tuple(
    fc.oneof(
      fc.array(fc.nat(40)).map((ages) =>
        fadedMeasure(
          ages.map((age) => new Date(addDays(DAY, -age))),
          context,
        ),
      ),
      fc.tuple(count, size).map(([events, of]) => shareMeasure(Math.min(events, of), of)),
      fc.tuple(count, size).map(([events, of]) => eventMeasure(events, of + 25)),
      fc.tuple(count, size, fc.constantFrom(2, 0.1, 0.0005, 0.3)).map((parts) => rateMeasure(...parts)),
      fc.record({ level: fc.double({ min: 0, max: 1, noNaN: true }), count, of: size }),
    ),
    fc.record({ lastDay: day, eventsByDay: fc.dictionary(day, fc.nat(999)) }, { requiredKeys: [] }),
  )
  .map(([basics, days]) => ({ ...basics, ...days }));

const byName = (value) =>
  names.chain((keys) => fc.record(Object.fromEntries(keys.map((key) => [key, value]))));

const reading = fc.record(
  {
    measures: byName(measure),
    figures: byName(count),
    cap: fc.constantFrom(40, 100),
    arrivedAt: time,
    staleAt: time,
    notMeasured: names,
    notApplicable: names,
    expired: names,
    unmeasured: names,
    withholdsQuests: fc.constant(true),
  },
  { requiredKeys: ['measures', 'figures', 'cap', 'arrivedAt'] },
);

test('any readings come back to the last bit', () => {
  const sources = fc.constantFrom('sentinelOne', 'fortinet', 'manualEntries', 'custom:2', 'custom:10');
  fc.assert(
    fc.property(fc.dictionary(sources, reading), (readings) => {
      const { outline, numbers } = packReadings(readings, DAY, WRITTEN_AT);
      expect(unpackReadings(reordered(outline), numbers, DAY)).toStrictEqual(viaJson(readings));
    }),
    { seed: 7, numRuns: 200 },
  );
});

const readingsWith = (failed: number, arrivedAt: string) => ({
  sentinelOne: {
    measures: {
      a: shareMeasure(failed, 72),
      b: fadedMeasure([new Date('2026-02-13'), new Date('2026-02-21'), new Date('2026-03-01')], context),
      c: rateMeasure(14, 30, 2),
      d: rateMeasure(64_729, 2_858_262, 0.1),
      e: rateMeasure(227, 2_858_262, 0.0005),
      f: { level: 0.123, count: 0, of: 0 },
    },
    figures: { agents: 72, threats: failed },
    cap: 100,
    arrivedAt,
  },
});

test('days that differ only in their numbers share an outline, until the source is stale', () => {
  const outlineOf = (failed, arrivedAt) =>
    packReadings(readingsWith(failed, arrivedAt), DAY, WRITTEN_AT).outline;
  const first = outlineOf(9, '2026-03-10T06:00:00.000Z');
  expect(JSON.stringify(outlineOf(0, '2026-03-08T18:00:00.001Z'))).toBe(JSON.stringify(first));
  expect(outlineOf(9, '2026-03-08T18:00:00.000Z').sentinelOne).toEqual({
    ...first.sentinelOne,
    wasStale: true,
  });
});

test('what was stored with each curve keeps its meaning', () => {
  const readings = readingsWith(9, '2026-03-10T06:00:00.000Z');
  const { outline, numbers } = packReadings(readings, DAY, WRITTEN_AT);
  const stored = Buffer.from(
    'ATYAyf+Rk84BSZcAkkgJ3AASAwlIHZIn4AmWGQERAQkBIw4eM8382c4AK50WQczjcgDLP7987ZFocrA=',
    'base64',
  );
  expect(unpackReadings(outline, stored, DAY)).toEqual(readings);
  // Were a curve of the engine's missing from the format, its levels would take eight bytes more.
  expect(numbers.length).toBeLessThan(stored.length + 4);
});
