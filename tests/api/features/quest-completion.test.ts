import { afterAll, afterEach, expect, test } from 'vitest';
import { startExampleDns, steadyTraffic } from '#tests/support/dnsfilter.ts';
import { EXAMPLE_SITE, exampleAWorld, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const endpoints = await startExampleA(clock.now);
const dns = await startExampleDns(clock.now());
afterAll(() => Promise.all([endpoints.stop(), dns.stop()]));

const hotel = await admin.createHotel('HBV');
const unlinked = await admin.createHotel('NEW');
for (const [source, slug, { settings }] of [
  ['sentinelOne', 'sentinelone', endpoints],
  ['dnsFilter', 'dnsfilter', dns],
] as const) {
  await admin.patch(`/api/${slug}/configuration/general`, settings);
  await admin.sync(slug);
  await admin.link(source, EXAMPLE_SITE, hotel.name);
}

const create = async (api: string, category: string, value: string, score = 3) =>
  (
    await admin.post('/quests', {
      title: value || 'By hand',
      description: 'Do it.',
      api,
      category,
      value,
      score,
    })
  ).quest;
const stateOf = async ({ pid }, at = hotel) =>
  (await admin.get(`/quests/property/${at.pid}`)).quests.find((quest) => quest.pid === pid);
const mark = ({ pid }, is_done: boolean) =>
  admin.put(`/quests/${pid}/status`, { is_done, propertyPid: hotel.pid });
const today = async () => (await admin.get(`/dashboard/${hotel.pid}?days=1`)).metrics[0];

async function syncAfter(time, slug = 'sentinelone') {
  clock.advance(time);
  await admin.sync(slug);
}

afterEach(async () => {
  for (const { pid } of (await admin.get('/quests')).quests) await admin.delete(`/quests/${pid}`);
});

test('a share quest is done when no live agent has the fault, and its bonus enters the score', async () => {
  const disks = await create('sentinel-one', 'disk-encryption', 'disk-encrypted');
  const risk = await create('sentinel-one', 'application-risk-level', 'high');
  expect((await stateOf(disks)).progress).toEqual({ unit: 'disks', count: 34, goal: 40, is_stale: false });
  expect((await stateOf(risk)).progress).toMatchObject({ unit: 'agents', count: 30, goal: 40 });
  expect(await stateOf(disks, unlinked)).toMatchObject({ is_done: false, progress: null });

  for (const agent of endpoints.world.agents) agent.isEncrypted = true;
  await syncAfter({ hours: 1 });
  expect(await stateOf(disks)).toMatchObject({
    is_done: true,
    done_on: '2026-06-17',
    paid_until: '2026-07-16',
  });
  expect((await stateOf(risk)).is_done).toBe(false);
  expect((await admin.get(`/quests/${disks.pid}`)).quest).toMatchObject({ is_done: false, hotels_done: 1 });

  const paid = await today();
  await admin.delete(`/quests/${disks.pid}`);
  const unpaid = await today();
  expect(paid.metric_overall_score - unpaid.metric_overall_score).toBeCloseTo(3);
  expect(paid.metric_compliance).toBe(unpaid.metric_compliance);
});

test('a reopened quest waits for newer data, and a done one stays done when the fault comes back', async () => {
  const quest = await create('sentinel-one', 'disk-encryption', 'disk-not-encrypted');
  expect((await stateOf(quest)).is_done).toBe(true);
  await mark(quest, false);
  expect((await stateOf(quest)).is_done).toBe(false);
  await syncAfter({ hours: 1 });
  expect((await stateOf(quest)).is_done).toBe(true);

  endpoints.world.agents = exampleAWorld().agents;
  await syncAfter({ hours: 1 });
  expect(await stateOf(quest)).toMatchObject({ is_done: true, progress: { count: 34 } });
});

test('open threats must all be resolved, on data that is still fresh', async () => {
  const first = await create('sentinel-one', 'threats-category', 'not-resolved');
  expect(await stateOf(first)).toMatchObject({
    is_done: false,
    progress: { unit: 'open_threats', count: 1 },
  });
  Object.assign(endpoints.world.threats[0], { isResolved: true, updatedAt: clock.now() });
  await syncAfter({ hours: 1 });
  expect((await stateOf(first)).is_done).toBe(true);

  clock.advance({ days: 2 });
  const second = await create('sentinel-one', 'threats-category', 'not-resolved');
  expect(await stateOf(second)).toMatchObject({ is_done: false, progress: { count: 0, is_stale: true } });
  await syncAfter({});
  expect((await stateOf(second)).is_done).toBe(true);
});

test('an event quest takes 14 days without one, from its creation or from the last event', async () => {
  const trojans = await create('sentinel-one', 'threats-category', 'trojan');
  const worms = await create('sentinel-one', 'threats-category', 'worm');
  clock.advance({ days: 3 });
  const [earlier] = endpoints.world.threats;
  endpoints.world.threats.push({ ...earlier, id: '77', detectedAt: clock.now(), updatedAt: clock.now() });

  await syncAfter({ days: 10 });
  expect(await stateOf(worms)).toMatchObject({
    is_done: false,
    progress: { unit: 'quiet_days', count: 13 },
  });
  await syncAfter({ days: 1 });
  expect((await stateOf(worms)).is_done).toBe(true);
  expect(await stateOf(trojans)).toMatchObject({ is_done: false, progress: { count: 11, goal: 14 } });
  await syncAfter({ days: 3 });
  expect((await stateOf(trojans)).is_done).toBe(true);
});

test('DNS quests take 14 days in a row with traffic, or without that kind of request', async () => {
  const traffic = await create('dns-filter', 'requests', 'requests-score');
  const phishing = await create('dns-filter', 'threats', 'phishing-and-deception');
  const network = dns.world.networks[0];
  async function passDays(days: number, day) {
    clock.advance({ days });
    Object.assign(network.traffic, steadyTraffic(clock.now(), day, days));
    await admin.sync('dnsfilter');
  }

  await passDays(5, { requests: 900, threats: { Phishing: 1 } });
  expect((await stateOf(traffic)).progress).toMatchObject({ unit: 'traffic_days', count: 5 });
  expect((await stateOf(phishing)).progress).toMatchObject({ unit: 'quiet_days', count: 0 });
  await passDays(10, { requests: 900 });
  expect((await stateOf(traffic)).is_done).toBe(true);
  expect(await stateOf(phishing)).toMatchObject({ is_done: false, progress: { count: 10 } });
  await passDays(4, { requests: 900 });
  expect((await stateOf(phishing)).is_done).toBe(true);
});

test('a quest pays for 30 days from when it was first done, even if reopened and done again', async () => {
  const quest = await create('', '', '');
  const bonusAfter = async (days: number, isDone: boolean) => {
    clock.advance({ days });
    await mark(quest, isDone);
    return (await today()).bonus;
  };
  expect(await bonusAfter(0, true)).toBe(3);
  expect(await bonusAfter(10, false)).toBe(0);
  expect(await bonusAfter(19, true)).toBe(3);
  expect(await bonusAfter(1, true)).toBe(0);
  await mark(quest, false);
  expect(await bonusAfter(0, true)).toBe(0);
  expect((await stateOf(quest)).is_done).toBe(true);
});

test('bonuses add up to 10 points at most, and stop for a hotel that leaves the quest', async () => {
  const [small, large] = [await create('', '', '', 4), await create('', '', '', 8)];
  await mark(small, true);
  await mark(large, true);
  expect((await today()).bonus).toBe(10);
  await admin.patch(`/quests/${large.pid}`, { properties: [unlinked.pid] });
  expect((await today()).bonus).toBe(4);
});
