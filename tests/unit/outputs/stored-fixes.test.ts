import { describe, expect, test } from 'vitest';
import { summariseSources } from '#server/outputs/reports/data/sources.ts';
import { bestFixesOf } from '#server/outputs/reports/data/stored-fixes.ts';
import { createCalendar } from '#server/platform/time/calendar.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { shareMeasure } from '#server/scoring/measures.ts';
import { score } from '#server/scoring/score.ts';

const model = defaultModel();
const hotelWith = (measures, cap = 100) => ({
  model,
  bonus: 0,
  readings: { sentinelOne: { measures, cap, figures: {}, arrivedAt: '2026-03-31T12:00:00Z' } },
});
const HALF = shareMeasure(5, 10);

test('a fix is worth its share of the mean, and counts the hotels that gain', () => {
  const hotels = [hotelWith({ diskNotEncrypted: HALF, trojan: HALF }), hotelWith({})];
  // Encryption is a quarter of this source, and a past trojan is nothing to fix.
  expect(bestFixesOf(hotels)).toEqual([
    { source: 'sentinelOne', category: 'disk-encryption', hotels: 1, points: expect.closeTo(12.5 / 2) },
  ]);
});

test('under a cap, the fix that lifts it comes first, and the others show what they will be worth', () => {
  const [threats, disks] = bestFixesOf([hotelWith({ diskNotEncrypted: HALF, notResolved: HALF }, 40)]);
  expect(threats).toMatchObject({ category: 'threats-category', points: expect.closeTo(87.5 - 40) });
  expect(disks).toMatchObject({ points: 0, points_after_cap: expect.closeTo(12.5), hotels: 1 });
});

describe('an own source of 50 checks, the later ones failing more', () => {
  const source = 'custom:1';
  const ids = Array.from({ length: 50 }, (_, index) => `share-${index + 1}`);
  const categories = ids.map((id) => ({
    id,
    awareness: 30,
    compliance: 10,
    experience: 0,
    criteria: [{ id, weight: -0.5 }],
  }));
  const wide = { ...model, [source]: { scoringWeight: 60, categories } };
  const measures = Object.fromEntries(ids.slice(1).map((id, index) => [id, shareMeasure(index + 1, 50)]));
  const { readings: ofVendor } = hotelWith({ trojan: HALF });
  const readingsWith = (changed) => ({
    ...ofVendor,
    [source]: { ...ofVendor.sentinelOne, measures: { ...measures, ...changed }, notMeasured: [ids[0]] },
  });
  const readings = readingsWith({});

  test('has fixes that are worth what scoring the mended hotel gives', () => {
    const gainOf = (id) =>
      score(wide, readingsWith({ [id]: shareMeasure(0, 50) })).overall - score(wide, readings).overall;
    expect(bestFixesOf([{ model: wide, bonus: 0, readings }])).toMatchObject(
      ids
        .slice(-5)
        .toReversed()
        .map((category) => ({ source, category, points: expect.closeTo(gainOf(category), 9) })),
    );
  });

  test('lists its costliest faults in a report, and counts the rest', () => {
    const snapshot = { at: new Date(0), model: wide, readings: new Map([[1, readings]]) };
    expect(summariseSources(snapshot, createCalendar('UTC')).at(-1)).toMatchObject({
      findings: ids.slice(-12).map((id) => ({ id })),
      unlisted: 37,
      notMeasured: [{ category: ids[0], hotels: 1 }],
    });
  });
});
