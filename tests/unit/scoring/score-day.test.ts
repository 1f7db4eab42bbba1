import { expect, test } from 'vitest';
import { HOUR_MS } from '#server/platform/time/calendar.ts';
import { scoreDay } from '#server/scoring/score-day.ts';
import { modelOf } from './facts.ts';

const NOW = new Date('2026-06-17T12:00:00Z');
const MODEL = modelOf({ groups: [{ pid: 1, values: [10, 10, 10], deducts: true }] });

const reading = ({ hoursOld = 0, unencrypted = 0, cap = 100 } = {}) => ({
  measures: {
    diskNotEncrypted: { level: unencrypted, count: 0, of: 0 },
    requests: { level: 1, count: 1, of: 1 },
  },
  cap,
  figures: {},
  arrivedAt: new Date(NOW.getTime() - hoursOld * HOUR_MS).toISOString(),
});

/** Hotels are numbered from 1 in the order given, and come back by number. */
function recordsOf(...hotels) {
  const inputs = hotels.map(
    ({ isVisible = true, status = 'open', questBonuses = 0, ...readings }, index) => ({
      hotelId: index + 1,
      isVisible,
      status,
      questBonuses,
      readings,
    }),
  );
  return scoreDay(MODEL, inputs, NOW).toSorted((one, other) => one.hotelId - other.hotelId);
}
const ranksOf = (...hotels) => recordsOf(...hotels).map(({ rank }) => rank);

test('a hotel with no source has no record, and a hidden one no rank', () => {
  const records = recordsOf(
    {},
    { sentinelOne: reading(), isVisible: false },
    { sentinelOne: reading({ unencrypted: 0.5 }) },
  );
  expect(records.map(({ hotelId, rank }) => [hotelId, rank])).toEqual([
    [2, 0],
    [3, 1],
  ]);
});

test('a closed hotel has no rank, never goes stale and has no say in what is expected; a sold one has no record', () => {
  const closed = { sentinelOne: reading({ hoursOld: 500 }), dnsFilter: reading(), status: 'closed' };
  const records = recordsOf(closed, closed, { sentinelOne: reading() }, { ...closed, status: 'sold' });
  expect(records).toMatchObject([
    { rank: 0, staleSources: [], provisional: false },
    { rank: 0 },
    { rank: 1, coverage: 100 },
  ]);
});

test('a source is stale 48 hours after its last arrival, and still counts in the score', () => {
  const [fresh, stale] = recordsOf(
    ...[47.9, 48].map((hoursOld) => ({
      sentinelOne: reading({ unencrypted: 0.4 }),
      fortinet: reading({ hoursOld }),
    })),
  );
  expect(fresh).toMatchObject({ coverage: 100, staleSources: [] });
  expect(stale).toMatchObject({
    coverage: 70,
    provisional: false,
    staleSources: ['fortinet'],
    overall: fresh.overall,
  });
});

test('coverage is measured against the sources that more than half of the scored hotels have', () => {
  const both = { sentinelOne: reading(), dnsFilter: reading() };
  const one = { sentinelOne: reading() };
  expect(recordsOf(one, both, {}).map(({ coverage }) => coverage)).toEqual([100, 100]);
  expect(recordsOf(one, both, both)[0]).toMatchObject({ coverage: (100 * 35) / 55, provisional: true });
  expect(recordsOf(one, { dnsFilter: reading() }).map(({ coverage }) => coverage)).toEqual([100, 100]);
});

test('a provisional score is ranked after the others, however high', () => {
  expect(
    ranksOf({ sentinelOne: reading({ hoursOld: 72 }) }, { sentinelOne: reading({ unencrypted: 1 }) }),
  ).toEqual([2, 1]);
});

test('manual entries alone are provisional, and do not excuse the others from their sources', () => {
  const manual = { manualEntries: reading() };
  const [stale, fresh, alone] = recordsOf(
    { ...manual, sentinelOne: reading({ hoursOld: 72 }) },
    { ...manual, sentinelOne: reading({ unencrypted: 1 }) },
    manual,
    manual,
    manual,
  );
  expect(fresh).toMatchObject({ rank: 1, provisional: false });
  expect(alone).toMatchObject({ overall: 100, provisional: true });
  expect(stale.provisional).toBe(true);
  expect(recordsOf(manual)).toMatchObject([{ coverage: 100, provisional: true }]);
});

test('a category that is not measured has no mass, and takes its share of the source from the coverage', () => {
  const sentinelOne = { ...reading({ unencrypted: 1 }), notMeasured: ['application-risk-level'] };
  const [record] = recordsOf({ sentinelOne, fortinet: reading() });
  // SentinelOne weighs 28 of its 35, of which the disks' 8.75 are lost. Fortinet weighs 15.
  expect(record.overall).toBeCloseTo((100 * (43 - 8.75)) / 43);
  expect(record).toMatchObject({
    coverage: 86,
    notMeasured: [{ source: 'sentinelOne', category: 'application-risk-level' }],
  });
});

test('equal scores are ranked by the score without bonus', () => {
  expect(
    ranksOf({ sentinelOne: reading({ unencrypted: 0.2 }), questBonuses: 5 }, { sentinelOne: reading() }),
  ).toEqual([2, 1]);
});
