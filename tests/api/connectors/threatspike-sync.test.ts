import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { SECRET_MASK } from '#contract/calls/vendor.ts';
import {
  SIMULATED_MAPPING,
  startThreatSpikeSimulator,
} from '#server/host/simulators/threatspikelabs/simulator.ts';
import { readingOf, scoresOf } from '#tests/support/held-scores.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;

const incident = (id, category = 'large-upload') => ({ id, category, occurredAt: clock.now() });
const harbour = { key: 'secret-harbour-key', incidents: [incident('h1', 'password-file-detected')] };
const quay = {
  key: 'secret-quay-key',
  incidents: Array.from({ length: 12 }, (_, index) => incident(`q${index}`)),
};
const vendor = await startThreatSpikeSimulator({ sites: [harbour, quay] });
const elsewhere = await startThreatSpikeSimulator({ sites: [harbour, quay] });
afterAll(() => Promise.all([vendor.stop(), elsewhere.stop()]));
afterEach(() => vendor.heal());

const SITES = '/api/threatspikelabs/sites';
const save = (settings) => admin.patch('/api/threatspikelabs/configuration/general', settings);
const testWith = (settings = {}) => admin.post('/api/threatspikelabs/test', settings);
const sync = () => admin.sync('threatspikelabs');
const setKey = (site, api_key) => admin.put(`/api/sites/apikey/${site.pid}`, { api_key });
const incidentCount = async () => (await admin.get('/api/threatspikelabs/incidents')).total;
const held = (hotel) => readingOf(server, hotel, 'threatSpikeLabs');

const [harbourHotel, quayHotel] = [await admin.createHotel('HV'), await admin.createHotel('QY')];
const { site: harbourSite } = await admin.post(SITES, { name: 'Harbour', api_key: harbour.key });
const { site: quaySite } = await admin.post(SITES, { name: 'Quay' });
await admin.link('threatSpikeLabs', 'Harbour', harbourHotel.name);
await admin.link('threatSpikeLabs', 'Quay', quayHotel.name);

test('there is no address until an admin gives one', async () => {
  expect((await admin.get('/api/threatspikelabs/configuration')).configuration.configuration.apiUrl).toBe('');
  expect(await testWith()).toMatchObject({ success: false, code: 'not_configured' });
});

test('a site name is taken once, whatever its case', async () => {
  expect((await admin.send('POST', SITES, { name: ' harbour ' })).status).toBe(409);
});

test('Test proves the key and the mapping, and names what is wrong', async () => {
  await save({ apiUrl: vendor.url, ...SIMULATED_MAPPING });
  expect(await testWith()).toMatchObject({ success: true });
  expect((await testWith({ keyHeader: 'authorization' })).message).toMatch(
    /^Harbour: .* refused the credentials/,
  );
  expect((await testWith({ listField: 'items' })).message).toMatch(/no list of incidents at items/);
  expect((await testWith({ dateField: 'when' })).message).toMatch(/no field when/);
});

test("a sync gives example B's incident its score, and a site with no key no data", async () => {
  expect(await sync()).toMatchObject({ last_error: null, warnings: [] });
  expect(await scoresOf(server, harbourHotel)).toEqual({
    awareness: 92.86,
    compliance: 90.63,
    experience: 100,
    overall: 93.75,
  });
  expect(await scoresOf(server, quayHotel)).toBeUndefined();
});

test('every page is read, and a later false-positive mark takes effect', async () => {
  await setKey(quaySite, quay.key);
  harbour.incidents[0].isFalsePositive = true;
  await sync();
  expect(await incidentCount()).toBe(13);
  expect((await scoresOf(server, harbourHotel)).overall).toBe(100);
});

test('a correction and a deletion outlast a sync, until the vendor has news', async () => {
  const path = '/api/threatspikelabs/incidents';
  const listed = async (id) => (await admin.get(path)).incidents.find(({ data }) => data.includes(`"${id}"`));
  await admin.patch(`${path}/${(await listed('q0')).pid}`, { false_positive: true });
  await admin.delete(`${path}/${(await listed('q1')).pid}`);
  expect(await sync()).toMatchObject({ last_error: null, warnings: [] });
  expect([await listed('q0'), await listed('q1')]).toMatchObject([{ false_positive: true }, undefined]);

  for (const changed of quay.incidents.slice(0, 2)) changed.category = 'data-leakage';
  await sync();
  expect(await listed('q0')).toMatchObject({ type: 'dataLeakage', false_positive: true });
  expect(await listed('q1')).toMatchObject({ type: 'dataLeakage' });
});

test('a sync shows as a success only once its hotels are scored', async () => {
  const { scores } = server.services;
  const { takeIn } = scores;
  const successAt = async () => (await admin.get('/api/threatspikelabs/status')).last_success_at;
  const seen = [await successAt()];
  vi.spyOn(scores, 'takeIn').mockImplementationOnce((...args) =>
    takeIn(...args).finally(async () => void seen.push(await successAt())),
  );
  clock.advance({ minutes: 1 });
  expect((await sync()).last_success_at).toBe(clock.now().toISOString());
  expect(seen).toEqual([seen[0], seen[0]]);
});

test("one site's bad key holds that site's levels and does not stop the others", async () => {
  const before = await held(harbourHotel);
  clock.advance({ hours: 1 });
  await setKey(harbourSite, 'secret-wrong-key');
  quay.incidents.push(incident('q-new', 'lateral-movement'));

  const { last_error, warnings } = await sync();
  expect(last_error).toBeNull();
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringMatching(/^Harbour: .*HTTP 401/)]);
  expect(await held(harbourHotel)).toEqual(before);
  expect((await scoresOf(server, quayHotel)).overall).toBe(70);
  expect((await admin.get('/api/sites?type=threatSpikeLabs')).sites.map((site) => site.is_health)).toEqual([
    false,
    true,
  ]);
  expect(await testWith()).toMatchObject({ success: true });
  await setKey(harbourSite, harbour.key);
});

describe('a failing vendor', () => {
  const page = (items, next = null) => ({ body: { result: { items, next } } });

  test.each([
    ['html', /HTML page/],
    ['cut', /was cut/],
    ['hang', /timed out/],
    ['redirect', /redirect/],
    [{ body: {} }, /no list of incidents/],
    [page([{ name: 'Not an incident' }]), /no field detection.kind/],
    [page([], '?start=0'), /loop/],
  ])('%j never reads as no incidents', async (fault, cause) => {
    const before = await held(quayHotel);
    clock.advance({ minutes: 1 });
    if (fault === 'hang') server.shortenVendorTimeout();
    vendor.fail(fault);
    expect((await sync()).last_error).toMatch(cause);
    expect(await held(quayHotel)).toEqual(before);
  });

  test("a failure on a later page keeps none of that site's earlier pages", async () => {
    quay.incidents.unshift(incident('q-first'));
    vendor.fail('server-error', { on: ({ query }) => query.has('start') });
    expect((await sync()).warning_count).toBe(1);
    expect(await incidentCount()).toBe(14);
    expect(await server.services.db.selectFrom('staged_incidents').selectAll().execute()).toEqual([]);
  });

  test('one odd incident is reported, and the rest arrive', async () => {
    quay.incidents.push(incident('q-odd', ''));
    expect((await sync()).warnings[0].message).toMatch(/^Quay: .*detection.kind/);
    expect(await incidentCount()).toBe(15);
  });

  test('a key follows no link to another origin', async () => {
    vendor.fail(page([], `${elsewhere.url}/v1/simulated-incidents`));
    expect((await sync()).last_error).toMatch(/not an address on that same host/);
    expect(elsewhere.requests).toEqual([]);
  });
});

test('keys are masked, kept by the mask, and sent to no new address until they are typed again', async () => {
  expect((await setKey(harbourSite, SECRET_MASK)).site.api_key).toBe(SECRET_MASK);
  expect(await testWith({ apiUrl: elsewhere.url })).toMatchObject({ success: false });
  await save({ apiUrl: '' });
  await save({ apiUrl: elsewhere.url });
  expect((await sync()).last_error).toMatch(/type the key again/);
  expect(elsewhere.requests).toEqual([]);

  await save({ apiUrl: vendor.url });
  expect(await testWith()).toMatchObject({ success: true });
  const stored = await server.services.db.selectFrom('sites').selectAll().execute();
  expect(JSON.stringify([stored, server.logLines])).not.toMatch(/secret-\w+-key/);
});

test("deleting a site removes its incidents and its hotel's score", async () => {
  await admin.delete(`${SITES}/${quaySite.pid}`);
  expect(await incidentCount()).toBe(1);
  expect(await scoresOf(server, quayHotel)).toBeUndefined();
  expect((await admin.send('PUT', `/api/sites/apikey/${quaySite.pid}`, { api_key: 'x' })).status).toBe(404);
});

test('when three sites in a row get no answer, the rest are not asked', async () => {
  for (const name of ['North', 'South', 'East']) await admin.post(SITES, { name, api_key: `key-${name}` });
  vendor.requests.length = 0;
  vendor.fail('server-error');
  expect((await sync()).last_problem.code).toBe('vendor_server_error');
  expect(new Set(vendor.requests.map(({ headers }) => headers['x-site-key'])).size).toBe(3);
});
