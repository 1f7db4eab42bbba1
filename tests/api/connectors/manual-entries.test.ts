import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { addScoredHotel, overallScores } from '#tests/support/scored-hotel.ts';
import { EXAMPLE_A, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const GROUPS = '/api/manual-entries/groups';
const SITES = '/api/manual-entries/sites';
const CORE = '/api/manual-entries/core/configuration';

const server = await startTestServer();
const { admin, clock } = server;
const sentinelOne = await startExampleA(clock.now);
afterAll(() => sentinelOne.stop());

const addGroup = async (name, fields = {}) => (await admin.post(GROUPS, { name, ...fields })).group;
const toggle = (hotel, key, value, client = admin) => client.patch(`${SITES}/${hotel.pid}`, { key, value });
const today = async (hotel) => (await overallScores(admin, hotel))[0];
const rowOf = async (hotel) => (await admin.get(SITES)).sites.find(({ pid }) => pid === hotel.pid);

let hotel;

beforeEach(async () => {
  for (const { pid } of (await admin.get(GROUPS)).groups) await admin.delete(`${GROUPS}/${pid}`);
  await server.services.db.deleteFrom('properties').execute();
  hotel = await admin.createHotel('A');
});

describe('groups', () => {
  test('start with scores of 10, and keep what an edit leaves out', async () => {
    const group = await addGroup('Training', { description: 'Yearly course' });
    expect(group).toEqual({
      pid: expect.any(Number),
      name: 'Training',
      description: 'Yearly course',
      deduct_score: false,
      awareness_score: 10,
      compliance_score: 10,
      experience_score: 10,
    });

    await admin.patch(`${GROUPS}/${group.pid}`, { deduct_score: true, experience_score: 0 });
    expect((await admin.get(GROUPS)).groups).toEqual([{ ...group, deduct_score: true, experience_score: 0 }]);
  });

  test('are the categories of the core configuration, whichever is edited', async () => {
    const { version } = await admin.get(CORE);
    const { pid } = await addGroup('Training');
    await admin.patch(`${GROUPS}/${pid}`, { name: 'Course', awareness_score: 30 });
    expect(await admin.get(CORE)).toMatchObject({
      version: version + 2,
      scores_weights: { scores_weight: [{ category: 'Course', awareness: 30, compliance: 10 }] },
    });

    const edit = { category: 'COURSE', awareness: 1, compliance: 2, experience: 3 };
    await admin.patch(CORE, { scores_weights: { scores_weight: [edit] } });
    expect((await admin.get(GROUPS)).groups).toMatchObject([
      { name: 'Course', awareness_score: 1, compliance_score: 2, experience_score: 3 },
    ]);
  });

  test('refuse a bad edit by its cause, and stay as they were', async () => {
    const groups = [await addGroup('Training'), await addGroup('Backups')];
    const backups = `${GROUPS}/${groups[1].pid}`;
    for (const [method, path, body, status, cause] of [
      ['POST', GROUPS, { name: ' TRAINING ' }, 409, 'already exists'],
      ['POST', GROUPS, { name: ' ' }, 400, 'name'],
      ['POST', GROUPS, { name: '__proto__' }, 400, 'reserved'],
      ['PATCH', backups, { name: 'training', description: 'New' }, 409, 'already exists'],
      ['PATCH', backups, { awareness_score: 101 }, 400, 'awareness_score'],
      ['PATCH', `${GROUPS}/999999`, { name: 'Other' }, 404, 'no such group'],
      ['DELETE', `${GROUPS}/999999`, undefined, 404, 'no such group'],
      ['PATCH', `${SITES}/${hotel.pid}`, { key: 'Unknown', value: true }, 400, 'Unknown'],
      ['PATCH', `${SITES}/${hotel.pid}`, { key: 'Training', value: 'yes' }, 400, 'value'],
      ['PATCH', SITES, { key: 'Unknown', value: true, pids: [hotel.pid] }, 400, 'Unknown'],
      ['PATCH', SITES, { key: 'Training', value: true, pids: [] }, 400, 'pids'],
      ['PATCH', `${SITES}/999999`, { key: 'Training', value: true }, 404, 'no such site'],
    ] as const) {
      expect(await admin.send(method, path, body)).toMatchObject({
        status,
        body: { success: false, message: expect.stringContaining(cause) },
      });
    }
    expect((await admin.get(GROUPS)).groups).toEqual(groups);
  });

  test('created at the same moment are all kept, but a name only once', async () => {
    const answers = await Promise.all(
      ['One', 'Two', 'two'].map((name) => admin.send('POST', GROUPS, { name })),
    );
    expect(answers.filter(({ status }) => status === 409)).toHaveLength(1);
    expect((await admin.get(CORE)).scores_weights.scores_weight).toHaveLength(2);
  });
});

describe('the matrix', () => {
  test('keeps a toggle through renames, with who set it and when', async () => {
    const { pid } = await addGroup('Training');
    await addGroup('constructor');
    const colleague = await server.userOf('all', {
      is_admin: true,
      firstname: 'Cora',
      lastname: 'Colleague',
    });
    await toggle(hotel, 'Training', false);
    clock.advance({ minutes: 5 });
    await toggle(hotel, 'Training', true, colleague);
    await admin.patch(`${GROUPS}/${pid}`, { name: 'Course' });

    const row = await rowOf(hotel);
    expect(Object.entries(row.sites_json)).toEqual([
      ['Course', true],
      ['constructor', false],
    ]);
    expect(row.set_by).toEqual({ Course: { name: 'Cora Colleague', at: clock.now().toISOString() } });
  });

  test("a new group does not inherit a deleted one's toggles", async () => {
    const { pid } = await addGroup('Training');
    await toggle(hotel, 'Training', true);
    await admin.delete(`${GROUPS}/${pid}`);
    await addGroup('Training');
    expect((await rowOf(hotel)).sites_json).toEqual({ Training: false });
  });

  test('is searched, sorted and paged, as the groups are', async () => {
    await admin.createHotel('B', { name: 'Hôtel B' });
    await admin.createHotel('C', { name: 'Inn' });
    for (const name of ['Badges', 'Backups', 'Training']) await addGroup(name);
    const query = 'sort=-name&limit=1';
    expect(await admin.get(`${SITES}?search=hotel&${query}`)).toMatchObject({
      sites: [{ name: 'Hôtel B' }],
      total: 2,
    });
    expect(await admin.get(`${GROUPS}?search=ba&${query}`)).toMatchObject({
      groups: [{ name: 'Badges' }],
      total: 2,
    });
  });
});

describe('scores', () => {
  test('a hotel with no other source has none until a toggle is set', async () => {
    await addGroup('Training', { awareness_score: 30, experience_score: 0 });
    await addGroup('Shared logins', { awareness_score: 0, experience_score: 0, deduct_score: true });
    expect(await today(hotel)).toBeUndefined();

    await toggle(hotel, 'Training', true);
    expect(await today(hotel)).toBe(100);
    await toggle(hotel, 'Shared logins', true);
    expect(await today(hotel)).toBeCloseTo(80);
    await toggle(hotel, 'Shared logins', null);
    await toggle(hotel, 'Training', false);
    expect(await today(hotel)).toBeCloseTo(20);
    await toggle(hotel, 'Training', null);
    expect(await today(hotel)).toBeUndefined();
  });

  test('with another source, unset is off; it never goes stale, and earlier days keep their groups', async () => {
    const scored = await addScoredHotel(admin, sentinelOne, 'S');
    const { pid } = await addGroup('Training');
    const withGroupOff = expect.closeTo((35 * EXAMPLE_A.overall) / 45, 1);
    expect(await today(scored)).toEqual(withGroupOff);

    clock.advance({ days: 2 });
    await toggle(scored, 'Training', true);
    const { metrics } = await admin.get(`/dashboard/${scored.pid}`);
    expect(metrics[0].stale_sources).toEqual(['sentinelOne']);
    expect(metrics[0].metric_overall_score).toBeCloseTo((35 * EXAMPLE_A.overall + 1000) / 45, 1);

    await admin.delete(`${GROUPS}/${pid}`);
    expect(await overallScores(admin, scored)).toEqual([
      expect.closeTo(EXAMPLE_A.overall),
      withGroupOff,
      withGroupOff,
    ]);
  });
});

test('a column is set at many hotels, all or none, and the audit log keeps what it replaced', async () => {
  const [second, untouched] = [await admin.createHotel('B'), await admin.createHotel('C')];
  await addGroup('Training');
  await toggle(second, 'Training', false);
  const setAt = (...pids) => admin.send('PATCH', SITES, { key: 'Training', value: true, pids });

  expect(await setAt(hotel.pid, 999_999)).toMatchObject({ status: 404 });
  expect((await rowOf(hotel)).set_by).toEqual({});

  await setAt(hotel.pid, second.pid, second.pid);
  expect([await today(hotel), await today(second)]).toEqual([100, 100]);
  expect((await rowOf(untouched)).set_by).toEqual({});
  expect((await admin.get('/audit?limit=1')).entries).toMatchObject([
    {
      action: 'toggles-set',
      subject: 'Training',
      before: { 'hotels.Hotel A': null, 'hotels.Hotel B': false },
      after: { 'hotels.Hotel A': true, 'hotels.Hotel B': true },
    },
  ]);
});
