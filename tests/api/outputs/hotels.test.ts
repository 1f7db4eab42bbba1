import { afterAll, describe, expect, test } from 'vitest';
import { missingSources, watchOf } from '#server/engine/coverage/watch.ts';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { EXAMPLE_A, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const EXPECTED = '/api/expected-sources';

const server = await startTestServer();
const { admin, clock } = server;
const sentinelOne = await startExampleA(clock.now);
afterAll(() => sentinelOne.stop());

/** Each has four machines, of which so many are unencrypted. A disk costs a quarter of its category's 25 points. */
const UNENCRYPTED = { ALD: 0, BIR: 1, CED: 2, DUN: 4 };
for (const [index, [code, unencrypted]] of Object.entries(UNENCRYPTED).entries()) {
  const siteId = longId(2 + index);
  sentinelOne.world.sites.push({ id: siteId, name: code, licences: 5 });
  for (const nth of [0, 1, 2, 3]) {
    const id = longId(200 + 10 * index + nth);
    const isEncrypted = nth >= unencrypted;
    sentinelOne.world.agents.push({ id, siteId, name: `${code}-${nth}`, isEncrypted, isUpToDate: true });
  }
}

const setupAtFirst = await admin.get('/setup');
const example = await addScoredHotel(admin, sentinelOne, 'EXA');
const unwatched = await admin.createHotel('UNW');
const hotels = { EXA: example, UNW: unwatched };
for (const code of Object.keys(UNENCRYPTED)) {
  hotels[code] = await admin.createHotel(code);
  await admin.link('sentinelOne', code, hotels[code].name);
}

const edit = (code: string, fields) => admin.put(`/properties/${hotels[code].pid}`, fields);
const codesOf = async (query: string, client = admin) =>
  (await client.get(`/hotels?${query}`)).hotels.map(({ code }) => code).join(' ');
const rowOf = async (code: string, query = '', client = admin) =>
  (await client.get(`/hotels?status=all&${query}`)).hotels.find((hotel) => hotel.code === code);
const statesOf = ({ sources }) => Object.fromEntries(sources.map(({ source, state }) => [source, state]));

test('the first steps of the set-up are ticked as they are taken', async () => {
  expect(setupAtFirst).toMatchObject({ done: [], source_to_link: null });
  expect(await admin.get('/setup')).toMatchObject({
    done: ['hotels', 'source', 'links'],
    source_to_link: null,
  });
});

describe('expected sources', () => {
  const coverages = async () =>
    (await admin.get(`/dashboard/${example.pid}`)).metrics.map(({ coverage }) => Math.round(coverage));

  test('are those of most hotels until an admin names them, which changes today and no finished day', async () => {
    expect(await admin.get(EXPECTED)).toMatchObject({ sources: [], in_force: ['sentinelOne'] });
    clock.advance({ days: 1 });
    const named = ['sentinelOne', 'dnsFilter'];
    expect(await admin.put(EXPECTED, { sources: named.toReversed() })).toMatchObject({
      sources: named,
      in_force: named,
    });
    expect(await coverages()).toEqual([64, 100]);

    const watch = await watchOf(server.services.cache);
    expect([example, unwatched].map(({ pid }) => missingSources(watch, pid))).toEqual([['dnsFilter'], named]);
    expect(statesOf(await rowOf('EXA'))).toMatchObject({ dnsFilter: 'missing', fortinet: 'unused' });
    expect(await codesOf('lacks=source')).toBe('ALD BIR CED DUN EXA');
    expect(await admin.get(`/dashboard/${example.pid}/fixes`)).toMatchObject({ provisional: true });
    expect((await admin.get('/audit')).entries[0]).toMatchObject({
      action: 'expected-sources-changed',
      before: { sources: [] },
      after: { sources: [expect.stringMatching(/sentinel/i), expect.stringMatching(/dns/i)] },
    });
  });

  test("an edit that would undo another admin's is refused, as is an unknown source", async () => {
    const late = await admin.send('PUT', EXPECTED, { sources: ['fortinet'], expected: { sources: [] } });
    expect(late).toMatchObject({ status: 409, body: { code: 'edit_conflict' } });
    expect((await admin.send('PUT', EXPECTED, { sources: ['pigeon'] })).status).toBe(400);
    expect(await coverages()).toEqual([64, 100]);
  });

  test('naming none brings back the majority rule', async () => {
    await admin.put(EXPECTED, { sources: [], expected: { sources: ['sentinelOne', 'dnsFilter'] } });
    expect(await coverages()).toEqual([100, 100]);
    expect(await admin.get(`/dashboard/${example.pid}/fixes`)).toMatchObject({ provisional: false });
  });
});

describe('the list of hotels', () => {
  test('has those with no score, and counts what matches before paging', async () => {
    expect(await admin.get('/hotels?limit=2&offset=4')).toMatchObject({
      scored: 5,
      total: 6,
      hotels: [
        { code: 'EXA', status: 'open', tags: {}, overall: expect.closeTo(EXAMPLE_A.overall, 1), agents: 40 },
        { code: 'UNW', overall: null, coverage: null, cap: null, agents: null },
      ],
    });
    expect(await admin.get('/hotels?search=unw')).toMatchObject({ scored: 0, total: 1 });
    expect(await codesOf('lacks=score')).toBe('UNW');
    expect(statesOf(await rowOf('UNW'))).toMatchObject({ sentinelOne: 'missing' });
  });

  test('sorts a missing value last either way, but the worst are the urgent and the unwatched', async () => {
    expect(await codesOf('sort=overall')).toBe('DUN EXA CED BIR ALD UNW');
    expect(await codesOf('sort=-overall')).toBe('ALD BIR CED EXA DUN UNW');
    expect(await codesOf('sort=worst')).toBe('EXA UNW DUN CED BIR ALD');
  });

  test('a perfect score that rests on too little is among the worst', async () => {
    const { group } = await admin.post('/api/manual-entries/groups', { name: 'Training' });
    await admin.patch('/api/manual-entries/sites', {
      key: 'Training',
      value: true,
      pids: Object.values(hotels).map(({ pid }) => pid),
    });
    expect(await rowOf('UNW')).toMatchObject({ overall: 100, provisional: true });
    expect(await codesOf('sort=worst')).toBe('EXA UNW DUN CED BIR ALD');
    await admin.delete(`/api/manual-entries/groups/${group.pid}`);
  });

  test('names the hotels with fewer agents than machines', async () => {
    await edit('ALD', { expected_machines: 4 });
    await edit('BIR', { expected_machines: 5 });
    await edit('UNW', { expected_machines: 1 });
    expect(await codesOf('lacks=agents')).toBe('BIR UNW');
  });

  test('peers are the counted hotels of the whole group with the same value, whoever asks', async () => {
    for (const code of ['ALD', 'BIR', 'CED', 'DUN', 'UNW']) await edit(code, { tags: { Region: 'Ibéria' } });
    const manager = await server.userOf('UNW');
    const peers = async () => (await rowOf('UNW', 'peers_by=region', manager)).peers;
    expect(await peers()).toEqual({ value: 'Ibéria', median: expect.closeTo(90.625), hotels: 4 });

    await edit('DUN', { is_visible: false });
    expect(await peers()).toMatchObject({ median: expect.closeTo(93.75), hotels: 3 });
    expect((await rowOf('EXA', 'peers_by=Region')).peers).toBeNull();
    expect(await codesOf('', manager)).toBe('UNW');
    expect(await codesOf('search=iberia')).toBe('ALD BIR CED DUN UNW');
    expect(await codesOf('tag=Region:Ibéria&search=masque&search_in=all')).toBe('DUN');
  });

  test('a heat map has each category as the score does, and a mean of the hotels that count', async () => {
    const { categories, hotels: rows } = await admin.get(
      '/hotels/heat-map?tag=Region:Ibéria&sort=sentinelOne:disk-encryption',
    );
    expect(categories[0]).toEqual({
      source: 'sentinelOne',
      category: 'disk-encryption',
      mean: 75,
      hotels: 3,
      stale: 0,
    });
    expect(rows.map(({ code, cells: [{ score, state }] }) => [code, score, state])).toEqual([
      ['DUN', 0, 'fresh'],
      ['CED', 50, 'fresh'],
      ['BIR', 75, 'fresh'],
      ['ALD', 100, 'fresh'],
      ['UNW', null, 'missing'],
    ]);
    expect(categories.at(-1)).toMatchObject({ mean: null, hotels: 0 });
    expect((await admin.send('GET', '/hotels/heat-map?sort=nothing')).body.code).toBe('unknown_category');
  });

  test('a week without data goes stale, but not at a closed hotel, and a sold one is listed only when asked for', async () => {
    await edit('CED', { status: 'closed' });
    await edit('DUN', { status: 'sold' });
    clock.advance({ days: 7 });
    await server.services.scores.update();

    expect(await codesOf('')).toBe('ALD BIR CED EXA UNW');
    expect(await codesOf('status=sold')).toBe('DUN');
    expect(await rowOf('DUN')).toMatchObject({ overall: null, urgent: 0, overdue: 0 });
    expect(await rowOf('BIR')).toMatchObject({ coverage: 0, provisional: true });
    expect(statesOf(await rowOf('BIR')).sentinelOne).toBe('stale');
    expect(statesOf(await rowOf('CED')).sentinelOne).toBe('paused');
    expect((await admin.get('/hotels/heat-map')).categories[0]).toMatchObject({ hotels: 3, stale: 3 });
  });

  test('changes and the sparkline follow the records, with nothing made up before the first', async () => {
    for (const agent of sentinelOne.world.agents) agent.isEncrypted = true;
    await admin.sync('sentinelone');
    expect(await rowOf('BIR')).toMatchObject({
      change_7: expect.closeTo(6.25),
      change_30: null,
      change_90: null,
      sparkline: [...Array(21).fill(null), ...Array(8).fill(93.8), 100],
    });
  });

  test('urgent and overdue counts equal their lists', async () => {
    clock.advance({ days: 31 });
    await admin.sync('sentinelone');
    const { urgent, overdue } = await rowOf('EXA');
    const totalOf = async (query) => (await admin.get(`/findings?hotel=${example.pid}&${query}`)).total;
    expect([urgent, overdue]).toEqual([await totalOf('severity=urgent'), await totalOf('overdue=true')]);
    expect([urgent, overdue]).toEqual([1, 15]);
  });

  test("with every site unlinked, yesterday's score is not given as today's", async () => {
    const { sites } = await admin.get('/api/sites?type=sentinelOne');
    await admin.patch('/api/sites', { sites: sites.map(({ pid }) => ({ pid, link_to: null })) });
    expect(await admin.get('/hotels')).toMatchObject({ scored: 0, total: 5 });
    expect(statesOf(await rowOf('EXA')).sentinelOne).not.toBe('fresh');
  });
});

test('a step of the set-up that is undone loses its tick', async () => {
  await admin.put(EXPECTED, { sources: ['fortinet'] });
  expect(await admin.get('/setup')).toMatchObject({
    done: ['hotels', 'source', 'expected', 'tags', 'machines', 'people'],
    source_to_link: 'sentinelOne',
  });
});
