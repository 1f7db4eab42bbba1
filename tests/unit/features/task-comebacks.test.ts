import { expect, test } from 'vitest';
import { matchComebacks } from '#server/features/tasks/comebacks.ts';
import { needsNewDueDay } from '#server/features/tasks/due-day.ts';

const spell = (key, criterion, fields = {}) => ({
  property_id: 1,
  source: 'sentinelOne',
  key,
  criterion,
  machine: 'A',
  application: null,
  opened_at: new Date('2026-07-01T12:00Z'),
  closed_at: new Date('2026-06-01T12:00Z'),
  task_id: 1,
  ...fields,
});
const disk = (fields = {}) => spell('disk:A:1', 'diskNotEncrypted', fields);
const application = (name, level) => spell(`application:A:${name}`, level, { application: name });
const threat = (id) => spell(`threat:${id}`, 'notResolved');
const person = (hash) => spell(`share-1:${hash}`, 'share-1', { source: 'custom:1', machine: null });

test.each([
  ['the same disk under a new key, after exactly 30 days', disk(), disk({ key: 'disk:A:2' }), true],
  ['the same disk a minute later', disk(), disk({ opened_at: new Date('2026-07-01T12:01Z') }), false],
  ["another machine's disk", disk(), disk({ key: 'disk:B:2', machine: 'B' }), false],
  ['the same disk at another hotel', disk(), disk({ property_id: 2 }), false],
  ['another fault of the machine', disk(), spell('version:A:2', 'outOfDate'), false],
  ['the same application at another level', application('x', 'high'), application('x', 'critical'), true],
  ['another application', application('x', 'high'), application('y', 'high'), false],
  ['the same threat', threat(1), threat(1), true],
  ['another threat on the machine', threat(1), threat(2), false],
  ['a person who fails again', person('a'), person('a'), true],
  ['another person who fails that check', person('a'), person('b'), false],
])('%s', (_name, closed, fresh, hasComeBack) => {
  expect(matchComebacks([fresh], [closed])).toHaveLength(Number(hasComeBack));
});

test('a fault rejoins the latest of its tasks', () => {
  const closed = [2, 3, 1].map((task_id) => disk({ task_id }));
  expect(matchComebacks([disk()], closed)).toMatchObject([{ before: { task_id: 3 } }]);
});

test.each([
  ['2026-06-10', ['fixed'], true],
  ['2026-06-20', ['retired'], true],
  ['2026-06-19', ['retired'], false],
  ['2026-06-10', ['fixed', 'false_positive'], false],
  ['2026-07-01', ['fixed'], false],
  [null, ['fixed'], false],
])('due on %s and ended as %j on 20 June, a task gets a new day on 1 July: %s', (dueOn, closures, isNew) => {
  expect(needsNewDueDay(dueOn, '2026-06-20', closures, '2026-07-01')).toBe(isNew);
});
