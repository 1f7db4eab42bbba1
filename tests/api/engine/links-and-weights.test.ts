import { afterAll, describe, expect, test } from 'vitest';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { addScoredHotel, overallScores } from '#tests/support/scored-hotel.ts';
import { EXAMPLE_A, EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const CORE = '/api/sentinelone/core/configuration';
const COUNTERS = '/api/sentinelone/configuration/scores';

const server = await startTestServer();
const { admin, clock } = server;
const sentinelOne = await startExampleA(clock.now);
afterAll(() => sentinelOne.stop());

for (const [index, name] of ['FW-Alder-Court', 'Alder Court guests', 'Default site'].entries()) {
  const siteId = longId(2 + index);
  sentinelOne.world.sites.push({ id: siteId, name, licences: 5 });
  const isSound = !name.includes('guests');
  sentinelOne.world.agents.push({
    id: longId(201 + index),
    siteId,
    name,
    isEncrypted: isSound,
    isUpToDate: isSound,
  });
}
const example = await addScoredHotel(admin, sentinelOne, 'EXA');
const alder = await admin.createHotel('ALD', { name: 'Alder Court' });

const today = async (hotel) => (await overallScores(admin, hotel))[0];
const sites = async (query = '') => (await admin.get(`/api/sites?type=sentinelOne${query}`)).sites;
const unlinkedNames = async () => (await sites('&unlinked=true')).map(({ name }) => name);
const suggestions = async () => (await admin.get('/api/sites/suggestions?type=sentinelOne')).suggestions;

describe('links', () => {
  test('a batch with one unknown hotel links nothing', async () => {
    const [first, second] = await suggestions();
    const answer = await admin.send('PATCH', '/api/sites', {
      sites: [first, { ...second, link_to: 'Nowhere' }],
    });
    expect(answer).toMatchObject({ status: 400, body: { message: expect.stringContaining('Nowhere') } });
    expect(await unlinkedNames()).toHaveLength(3);
  });

  test('suggestions are accepted in one step, with their guest marks', async () => {
    const suggested = await suggestions();
    expect(suggested).toMatchObject([
      { name: 'Alder Court guests', link_to: 'Alder Court', is_guest: true },
      { name: 'FW-Alder-Court', link_to: 'Alder Court', is_guest: false },
    ]);

    await admin.patch('/api/sites', { sites: suggested });
    expect(await unlinkedNames()).toEqual(['Default site']);
    expect(await suggestions()).toEqual([]);
    expect(await today(alder)).toBe(100);
  });

  test('a guest network keeps its link, and counts only without the mark', async () => {
    const [{ pid }] = await sites('&search=guests');
    await admin.put(`/api/sites/${pid}`, { is_guest: false });
    expect(await today(alder)).toBeCloseTo(75);
    expect((await admin.put(`/api/sites/${pid}`, { is_guest: true })).site.link_to).toBe('Alder Court');
    expect(await today(alder)).toBe(100);
  });

  test('moving a site rescores the hotel that loses it and the one that gains it', async () => {
    await admin.link('sentinelOne', EXAMPLE_SITE, alder.name);
    expect(await today(example)).toBeUndefined();
    expect(await today(alder)).toBeLessThan(80);

    await admin.link('sentinelOne', EXAMPLE_SITE, example.name);
    expect(await today(example)).toBeCloseTo(EXAMPLE_A.overall);
    expect(await today(alder)).toBe(100);
  });

  test('a link follows its hotel through a rename', async () => {
    await admin.put(`/properties/${alder.pid}`, { name: 'Alder Lodge' });
    expect(await sites('&search=FW-')).toMatchObject([{ link_to: 'Alder Lodge' }]);
  });
});

describe('weights', () => {
  const onlyDisks = (compliance) => ({
    scores_weights: {
      scores_weight: [{ category: 'Disk-Encryption', awareness: 0, compliance, experience: 0 }],
    },
  });

  test("an edit makes a version and rewrites today's record, but no earlier one", async () => {
    clock.advance({ days: 1 });
    const { version } = await admin.get(CORE);
    await admin.patch(`${COUNTERS}/diskencryption`, { diskNotEncrypted: 0, outOfDate: 0 });

    // 6 of 40 disks, in a category that is a quarter of the source. The other group's counter is not taken.
    const scores = await overallScores(admin, example);
    expect(scores).toEqual([expect.closeTo(EXAMPLE_A.overall + 3.75), expect.closeTo(EXAMPLE_A.overall)]);
    expect((await admin.get(CORE)).version).toBe(version + 1);
  });

  test('of two edits from one version, the second gets 409', async () => {
    const { version } = await admin.get(CORE);
    const answers = await Promise.all(
      [30, 40].map((value) => admin.send('PATCH', CORE, { ...onlyDisks(value), version })),
    );
    const [accepted, refused] = answers.toSorted((first, second) => first.status - second.status);
    expect([accepted.status, refused.status]).toEqual([200, 409]);
    expect(await admin.get(CORE)).toEqual(accepted.body);
  });

  test('values out of range and unknown names are refused', async () => {
    const before = await admin.get(CORE);
    for (const [path, body, status] of [
      [CORE, onlyDisks(101), 400],
      [CORE, { api_scoring_weight: 2.5 }, 400],
      [`${COUNTERS}/uptodate`, { outOfDate: -1.1 }, 400],
      [`${COUNTERS}/uptodate`, { unknown: 1 }, 400],
      [`${COUNTERS}/unknown`, { outOfDate: 0 }, 404],
    ] as const) {
      expect((await admin.send('PATCH', path, body)).status).toBe(status);
    }
    expect(await admin.get(CORE)).toEqual(before);
  });

  test('a preview stores nothing, and equals the result of saving', async () => {
    const { group } = await admin.post('/api/manual-entries/groups', { name: 'Training' });
    await admin.patch(`/api/manual-entries/sites/${example.pid}`, { key: 'Training', value: true });

    for (const [edit, path, body, moving] of [
      [{ scores: { outOfDate: -0.2 } }, `${COUNTERS}/uptodate`, { outOfDate: -0.2 }, [example]],
      [onlyDisks(90), CORE, onlyDisks(90), [example]],
      [{ api_scoring_weight: 70 }, CORE, { api_scoring_weight: 70 }, [alder, example]],
      [
        { source: 'manualEntries', scores: { [`group-${group.pid}`]: -1 } },
        `/api/manual-entries/groups/${group.pid}`,
        { deduct_score: true },
        [alder, example],
      ],
    ] as const) {
      const { version } = await admin.get(CORE);
      const { moves, unchanged } = await admin.post('/api/weights/preview', {
        source: 'sentinelOne',
        ...edit,
      });
      expect(new Set(moves.map(({ pid }) => pid))).toEqual(new Set(moving.map(({ pid }) => pid)));
      expect(unchanged).toBe(2 - moving.length);
      expect((await admin.get(CORE)).version).toBe(version);
      for (const move of moves) expect(await today(move)).toBe(move.before);

      await admin.patch(path, body);
      for (const move of moves) expect(await today(move)).toBe(move.after);
    }
  });
});
