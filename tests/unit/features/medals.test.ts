import { expect, test } from 'vitest';
import { podiumOf } from '#server/features/medals/podium.ts';

const week = (overall, fields = {}) => ({
  overall,
  withoutBonus: overall,
  fullyCoveredDays: 7,
  wasCapped: false,
  ...fields,
});

function medalsOf(...weeks) {
  const podium = podiumOf(weeks.map((hotel, hotelId) => ({ hotelId, ...hotel })));
  return weeks.map((_, hotelId) => podium.find((place) => place.hotelId === hotelId)?.medal ?? 'none');
}

test('the best three get gold, silver and bronze', () => {
  expect(medalsOf(week(70), week(90), week(60), week(80))).toEqual(['bronze', 'gold', 'none', 'silver']);
});

test('hotels equal to two decimals share a medal, and use up the next', () => {
  expect(medalsOf(week(90.001), week(90.004), week(89.99), week(80))).toEqual([
    'gold',
    'gold',
    'bronze',
    'none',
  ]);
  expect(medalsOf(week(90), week(80), week(70), week(70))).toEqual(['gold', 'silver', 'bronze', 'bronze']);
});

test('equal scores go by the score without bonus', () => {
  expect(medalsOf(week(90, { withoutBonus: 87 }), week(90))).toEqual(['silver', 'gold']);
});

test('a cap, or fewer than five fully covered days, passes the medal on', () => {
  const weeks = [
    week(95, { wasCapped: true }),
    week(90, { fullyCoveredDays: 4 }),
    week(50, { fullyCoveredDays: 5 }),
  ];
  expect(medalsOf(...weeks)).toEqual(['none', 'none', 'gold']);
});
