import { expect, test } from 'vitest';
import { bestFixesOf } from '#server/outputs/reports/data/stored-fixes.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { shareMeasure } from '#server/scoring/measures.ts';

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
