import { expect, test } from 'vitest';
import { criteriaOf, defaultMinutesOf, BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { minutesWith } from '#server/features/fixes/minutes.ts';
import { chooseFixes } from '#server/features/fixes/plan/choose.ts';
import {
  application,
  campaignQuest,
  criterionQuest,
  hotelWith,
  inventHotel,
  machine,
  ownCheck,
  quietReading,
  RANSOMWARE,
  threat,
} from '#tests/support/invented-hotel.ts';

const machines = (count, fields = (_nth) => ({})) =>
  Array.from({ length: count }, (_, nth) => machine(`PC-${nth}`, fields(nth)));
const unencrypted = (count) => machines(10, (nth) => ({ isEncrypted: nth >= count }));

const choose = ({ hotel, project, fixes }, goal) => chooseFixes(hotel, project, fixes, goal);
const ticks = (invented, goal) =>
  choose(invented, goal).map(({ spell }) => `${spell.criterion} ${spell.subject}`);
const finding = ({ fixes }, criterion) => fixes.find(({ spell }) => spell.criterion === criterion);

test('every criterion that an action fixes has its minutes, and a past event has none', () => {
  const timed = BUILT_IN_SOURCES.flatMap((source) =>
    criteriaOf(source).flatMap(({ id }) => (defaultMinutesOf(source, id) ? id : [])),
  );
  const { fixes } = inventHotel(1, { machines: 50, faults: 100 });
  const fixable = fixes.flatMap(({ spell }) => (spell.source === 'sentinelOne' ? spell.criterion : []));
  expect(new Set(timed)).toEqual(new Set([...fixable, 'botnet']));
});

test('caps come first, then what else is urgent, whatever the points of the rest', () => {
  const threats = [threat('a', 'PC-8', { isMitigated: false }), threat('b', 'PC-9', RANSOMWARE)];
  const invented = hotelWith({ agents: unencrypted(3), threats });
  expect(ticks(invented, { minutes: 44 })).toEqual(['diskNotEncrypted PC-0', 'diskNotEncrypted PC-1']);
  expect(ticks(invented, { minutes: 45 })).toEqual(['notResolved PC-9']);
  expect(ticks(invented, { minutes: 90 })).toEqual(['notResolved PC-9', 'notResolved PC-8']);
  expect(ticks(invented, { target: 0 })).toEqual(['notResolved PC-9', 'notResolved PC-8']);
});

test('under a cap that no fix lifts, time goes to what counts after it, and a target stops at it', () => {
  const invented = hotelWith({ agents: unencrypted(2), others: { threatSpikeLabs: quietReading(60) } });
  expect(ticks(invented, { minutes: 20 })).toEqual(['diskNotEncrypted PC-0']);
  expect(ticks(invented, { target: 99 })).toEqual([]);
});

test('an application is left while a worse one stays, unless that one is held and so counts for nothing', () => {
  const applications = [application('PC-0', 'critical'), application('PC-0', 'high')];
  const invented = hotelWith({ agents: machines(4), applications });
  const onlyHigh = { ...invented, fixes: [finding(invented, 'high')] };
  expect(ticks(onlyHigh, { minutes: 600 })).toEqual([]);

  const withHeld = hotelWith({ agents: machines(4), applications: applications.slice(1) });
  withHeld.hotel.open.push({ ...finding(invented, 'critical'), is_held: true });
  expect(ticks(withHeld, { minutes: 600 })).toEqual(['high PC-0']);
});

test.each([
  ['a quest', () => [criterionQuest('low', 3)]],
  ['a campaign', (fixes) => [campaignQuest([fixes.at(-1).spell.id], 3)]],
])('a fix with no weight is ticked for %s, unless its source is stale', (_name, questsFor) => {
  const given = { agents: unencrypted(2), applications: [application('PC-5', 'low')] };
  expect(ticks(hotelWith(given), { minutes: 15 })).toEqual([]);
  const invented = hotelWith({ ...given, questsFor });
  expect(ticks(invented, { minutes: 15 })).toEqual(['low PC-5']);
  invented.hotel.readings.sentinelOne.arrivedAt = '2026-06-10T12:00:00Z';
  expect(ticks(invented, { minutes: 15 })).toEqual([]);
});

test('a target is reached even where fixes shrink the machines that a share is of', () => {
  // A machine that is no longer scanned counts only while it has a risky application.
  const agents = machines(10, (nth) => ({ isScanned: nth >= 4 }));
  const applications = agents.slice(0, 6).map(({ id }) => application(id, 'critical'));
  const invented = hotelWith({ agents, applications });
  for (const target of [92, 94, 96, 98])
    expect(invented.project(choose(invented, { target })).scores?.overall).toBeGreaterThanOrEqual(target);
});

test('a count is one fix that takes the time of all its faults, and gains the points of all', () => {
  const checks = [
    ownCheck(1, 'share', 4, { counts_only: true, total: 8 }),
    ownCheck(2, 'share', 4, { total: 10 }),
  ];
  const invented = hotelWith({ agents: machines(1), checks });
  expect(ticks(invented, { minutes: 59 })).toEqual(['share-2 S-0', 'share-2 S-1', 'share-2 S-2']);
  expect(ticks(invented, { minutes: 60 })).toEqual(['share-1 ']);
});

test("a finding's requests do not multiply its minutes", () => {
  expect(minutesWith([])({ source: 'dnsFilter', criterion: 'botnet', count: 500 })).toBe(60);
});

test('of equal fixes the oldest is ticked, in whatever order they were read', () => {
  const since = (nth) => new Date(Date.UTC(2026, 4, 20 - nth));
  const invented = hotelWith({
    agents: machines(14, (nth) => ({ isEncrypted: false, unencryptedSince: since(nth) })),
  });
  const oldest = ['diskNotEncrypted PC-13', 'diskNotEncrypted PC-12'];
  expect(ticks(invented, { minutes: 40 })).toEqual(oldest);
  invented.hotel.open.reverse();
  invented.fixes.reverse();
  expect(ticks(invented, { minutes: 40 })).toEqual(oldest);
});
