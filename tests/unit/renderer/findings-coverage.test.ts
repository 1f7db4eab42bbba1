import { expect, test } from 'vitest';
import { coverageOf } from '#renderer/features/findings/coverage.ts';

const hotel = (pid, states = {}, fields = {}): never =>
  ({
    pid,
    status: 'open',
    overall: 90,
    agents: 10,
    expected_machines: null,
    sources: Object.entries({ sentinelOne: 'fresh', fortinet: 'unused', ...states }).map(
      ([source, state]) => ({ source, state }),
    ),
    ...fields,
  }) as never;

const HOTELS = [
  hotel(1),
  hotel(2, { sentinelOne: 'unused' }, { overall: null }),
  hotel(3, { fortinet: 'stale' }),
  hotel(4, { fortinet: 'missing' }),
  hotel(5, { fortinet: 'fresh' }, { expected_machines: 11 }),
  hotel(6, { sentinelOne: 'paused' }, { status: 'closed' }),
  hotel(7, {}, { status: 'sold', overall: null }),
];

test.each([
  [{}, { hotels: [1, 2, 3, 4, 5, 6], unwatched: [2], partial: [3, 4, 5, 6] }],
  [{ source: 'sentinelOne' }, { hotels: [1, 2, 3, 4, 5, 6], unwatched: [2], partial: [5, 6] }],
  [{ source: 'fortinet' }, { hotels: [1, 2, 3, 4, 5, 6], unwatched: [1, 2, 4, 6], partial: [3] }],
  [{ hotel: 1 }, { hotels: [1], unwatched: [], partial: [] }],
  [{ hotel: 7 }, { hotels: [7], unwatched: [7], partial: [] }],
  [{ hotel: 8 }, { hotels: [], unwatched: [], partial: [] }],
] as const)('the blind spots of the view %o', (view, expected) => {
  const lists = Object.entries(coverageOf(HOTELS, view));
  expect(Object.fromEntries(lists.map(([name, list]) => [name, list.map(({ pid }) => pid)]))).toEqual(
    expected,
  );
});
