import { expect, test } from 'vitest';
import { catalogue } from '#contract/catalogue/index.ts';
import { questCriteriaIn } from '#contract/catalogue/quests.ts';
import { levelsOf } from '#server/connectors/threatspikelabs/levels.ts';
import { createJudge, termsOf } from '#server/features/quests/rules.ts';
import { createCalendar } from '#server/platform/time/calendar.ts';

const calendar = createCalendar('Asia/Tokyo');
const created_at = new Date('2026-03-01T03:00:00Z');

const questOf = (name) => ({
  ...termsOf({ id: 1, score: 2, created_at, ...name }, calendar),
  completion: undefined,
});

function incidentsAsOf(arrivedAt: string, ...times: string[]) {
  const incidents = times.map((time) => ({
    id: time,
    type: 'lateralMovement',
    occurredAt: new Date(time),
    isFalsePositive: false,
  }));
  const levels = levelsOf({ incidents }, { asOf: new Date(arrivedAt), calendar, size: 50 });
  return { threatSpikeLabs: { ...levels, arrivedAt } };
}

test('there are 15 endpoint, 9 DNS and 23 incident criteria', () => {
  const count = (api: string) =>
    questCriteriaIn(catalogue).filter((criterion) => criterion.api === api).length;
  expect(['sentinel-one', 'dns-filter', 'threatspike-labs'].map(count)).toEqual([15, 9, 23]);
});

test("quiet days are the group's calendar days, up to the last arrival and not beyond", () => {
  const quests = [questOf({ api: 'threatspike-labs', category: 'lateral-movement' })];
  const judge = createJudge(calendar, new Date('2026-03-20T12:00:00Z'));
  const bonuses = (arrivedAt: string) =>
    judge.settle(quests, incidentsAsOf(arrivedAt, '2026-03-05T16:00:00Z')).bonuses;

  // The incident fell on 6 March in Tokyo, where 20 March begins at 15:00 UTC the day before.
  expect(bonuses('2026-03-19T14:59:00Z')).toBe(0);
  expect(bonuses('2026-03-19T15:00:00Z')).toBe(2);
});

test('a hotel with no live agent has not encrypted its disks', () => {
  const measures = { diskNotEncrypted: { level: 0, count: 0, of: 0 } };
  const readings = { sentinelOne: { measures, cap: 100, figures: {}, arrivedAt: created_at.toISOString() } };
  const quest = questOf({ api: 'sentinel-one', value: 'disk-not-encrypted' });
  expect(createJudge(calendar, created_at).settle([quest], readings)).toEqual({ completed: [], bonuses: 0 });
});

test.each([
  { inLedger: 0, inLevels: 0, count: 10, bonuses: 2 },
  { inLedger: 3, inLevels: 0, count: 7, bonuses: 0 },
  { inLedger: 0, inLevels: 1, count: 9, bonuses: 0 },
  { inLedger: 12, inLevels: 0, count: 0, bonuses: 0 },
])('with $inLedger disks open in the ledger and $inLevels in the levels, $count of 10 are done', (row) => {
  const measures = { diskEncrypted: { level: 1, count: 10 - row.inLevels, of: 10 } };
  const readings = { sentinelOne: { measures, cap: 100, figures: {}, arrivedAt: created_at.toISOString() } };
  const quest = questOf({ api: 'sentinel-one', value: 'disk-encrypted' });
  const judge = createJudge(calendar, created_at);
  expect(judge.stateOf(quest, readings, () => row.inLedger).progress.count).toBe(row.count);
  expect(judge.settle([quest], readings, () => row.inLedger).bonuses).toBe(row.bonuses);
});

const ofCheck = (count, of) => ({ count, of, level: 0 });

test.each([
  ['a share with failures', 'share-1', ofCheck(3, 10), { unit: 'subjects', count: 7, goal: 10 }, 0],
  ['a share with none', 'share-1', ofCheck(0, 10), { unit: 'subjects', count: 10, goal: 10 }, 2],
  ['open items', 'open-1', ofCheck(3, 50), { unit: 'open_items', count: 3, goal: 0 }, 0],
  ['no open item', 'open-1', ofCheck(0, 50), { unit: 'open_items', count: 0, goal: 0 }, 2],
  ['a share with no data', 'share-1', undefined, null, 0],
  ['open items with no data', 'open-1', undefined, null, 0],
])("a quest on an own source's check: %s", (_name, value, measure, progress, bonuses) => {
  const quest = questOf({ api: 'custom:3', category: value, value });
  const staleAt = '2026-04-15T03:00:00Z';
  const measures = { 'open-9': ofCheck(0, 50), ...(measure && { [value]: measure }) };
  const readings = {
    'custom:3': { measures, cap: 100, figures: {}, arrivedAt: created_at.toISOString(), staleAt },
  };
  const lastFresh = createJudge(calendar, new Date(Date.parse(staleAt) - 1));
  expect(lastFresh.stateOf(quest, readings).progress).toEqual(progress && { ...progress, is_stale: false });
  expect(lastFresh.settle([quest], readings).bonuses).toBe(bonuses);
  expect(createJudge(calendar, new Date(staleAt)).settle([quest], readings).bonuses).toBe(0);
});

const fixedAt = new Date('2026-03-05T00:00:00Z');
const bonusOf = (task, completion?) => ({
  ...questOf({ api: '' }),
  completion,
  task: { deadline: '2026-03-10', open: [], fixed: 2, lastFixedAt: fixedAt, wentAway: 0, ...task },
});
/** The last minute of the deadline in Tokyo. */
const inTime = createJudge(calendar, new Date('2026-03-10T14:59:00Z'));

test.each([
  ['every finding is fixed', {}, 2, 2],
  ['one is open', { open: ['a'] }, 0, 2],
  ['one went away with its machine', { wentAway: 1 }, 0, 0],
  ['all were false positives', { fixed: 0 }, 0, 0],
  ['the task was cancelled', { isCancelled: true }, 0, 0],
  ['the deadline was yesterday', { deadline: '2026-03-09' }, 0, 0],
])("a campaign's bonus when %s", (_, task, paid, promised) => {
  const quest = bonusOf(task);
  expect(inTime.settle([quest], {}).bonuses).toBe(paid);
  expect(inTime.payOf(quest, [quest])).toBe(promised);
});

test("a forecast counts a campaign's bonus only with all that is left of the task", () => {
  const quests = [bonusOf({ open: ['a', 'b'], fixed: 0 })];
  const bonuses = (...ids) => inTime.settle(quests, {}, undefined, (id) => ids.includes(id)).bonuses;
  expect([bonuses('a'), bonuses('a', 'b')]).toEqual([0, 2]);
});

test("a campaign's bonus that an admin reopened is earned again only by a later fix", () => {
  const reopened = (at) => ({
    first_done_on: '2026-03-02',
    done_on: '2026-03-02',
    reopened_at: new Date(at),
  });
  expect(inTime.settle([bonusOf({}, reopened('2026-03-06'))], {}).bonuses).toBe(0);
  expect(inTime.settle([bonusOf({}, reopened('2026-03-04'))], {}).bonuses).toBe(2);
});
