/** What the desktop app of release 0.1.0 is told of own sources, which it does not know. */
import { expect, test } from 'vitest';
import { APP_VERSION_HEADER } from '#contract/transport.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;

const ELECTRON = { 'user-agent': 'Mozilla/5.0 hotel-posture/0.1.0 Chrome/140.0.0.0 Electron/41.0.0' };
const released = async (path: string, method = 'GET', body?: object) =>
  (await admin.send(method, path, body, ELECTRON)).body;

const hotel = await admin.createHotel('HAR', { name: 'Harbour' });
const dashboard = `/dashboard/${hotel.pid}`;

async function sourceWith(name: string, check: string) {
  const checks = [{ name: check, kind: 'share', awareness: 10 }];
  const { source } = await admin.post('/api/custom/sources', { name, stale_after_days: 1, checks });
  const load = (...lines: string[]) =>
    admin.post(`/api/custom/sources/${source.pid}/import`, Buffer.from(lines.join('\n')));
  return { ...source, load };
}
const training = await sourceWith('Training', 'Course');
const drills = await sourceWith('Drills', 'No click');
const loadCourse = (ann: string) =>
  training.load('hotel,check,subject,passed', `HAR,Course,Ann,${ann}`, 'HAR,Course,Bob,yes');

await loadCourse('yes');
clock.advance({ days: 1 });
await loadCourse('no');
await drills.load('hotel,check,passed,total', 'HAR,No click,9,10');

const [fix] = (await admin.get(`${dashboard}/fixes`)).fixes;
await admin.post(`${dashboard}/disputes`, { finding_id: fix.id, kind: 'false_positive', reason: 'Left' });
const { quest } = await admin.post('/quests', {
  title: 'Train',
  description: 'Everyone.',
  score: 1,
  api: training.id,
});

await server.runJob('raise-alerts');
clock.advance({ days: 2 });
await admin.patch(`/api/custom/sources/${training.pid}`, { api_scoring_weight: 10 });
await server.runJob('raise-alerts');
// A silence is told only once it has lasted.
clock.advance({ hours: 2 });
await server.runJob('raise-alerts');

test.each([
  '/dashboard',
  '/dashboard/explanation',
  dashboard,
  `${dashboard}/summary`,
  `${dashboard}/explanation`,
  `${dashboard}/fixes`,
  '/attention',
  '/alerts',
  '/disputes',
  '/quests',
  `/quests/${quest.pid}`,
  `/quests/property/${hotel.pid}`,
])("%s gives it no own source's id, and gives them to a later app and to a script", async (path) => {
  // It reads none of the fields that came after it.
  const { unlisted: _, weight_changes: __, blind_spots: ___, ...read } = await released(path);
  expect(read.success).toBe(true);
  expect(JSON.stringify(read)).not.toMatch(/"(?:source|api)":"custom:|"stale_sources":\["custom:/);

  const plain = await admin.get(path);
  expect(JSON.stringify(plain)).toContain('"custom:');
  const later = await admin.send('GET', path, undefined, { ...ELECTRON, [APP_VERSION_HEADER]: '0.1.0' });
  expect(later.body).toEqual(plain);
});

test('an explanation names each source and check, with the same points', async () => {
  const path = `${dashboard}/explanation?from=2026-06-17`;
  const [{ losses, changes, sources }, plain] = [await released(path), await admin.get(path)];
  const pointsOf = (lines) => lines.map(({ points }) => points);
  expect(pointsOf([...losses, ...changes])).toEqual(pointsOf([...plain.losses, ...plain.changes]));
  expect(losses).toMatchObject([
    { source: 'manualEntries', name: 'Training · Course: 1 of 2 failed', hotels: [{ name: 'Harbour' }] },
    { source: 'manualEntries', name: 'Drills · No click: 1 of 10 failed' },
  ]);
  expect(changes.map(({ name }) => name).toSorted()).toEqual([
    'Drills now has data, and counts',
    'Training · Course: 1 of 2 failed (before: 0)',
  ]);
  expect(sources).toMatchObject([{ source: 'manualEntries', stale: true }]);
});

test('a stale source is named beside its hotel', async () => {
  expect((await released('/attention')).stale).toMatchObject([
    { source: 'manualEntries', hotels: [{ name: 'Harbour (Training, Drills)' }] },
  ]);
  const stale = (await released('/alerts')).alerts.filter(({ kind }) => kind === 'stale');
  expect(stale.map(({ hotels }) => hotels[0].name).toSorted()).toEqual([
    'Harbour (Drills)',
    'Harbour (Training)',
  ]);
});

test('the fix list hides no loss, and all of it can be ticked', async () => {
  const { fixes, groups, stale_sources } = await released(`${dashboard}/fixes`);
  expect(fixes).toMatchObject([
    { subject: 'Training · Course', detail: 'Ann', points: fix.points },
    {
      subject: 'Drills · No click costs 5 pts, with nothing listed',
      detail: 'No click: 1 of 10 failed',
      points: 0,
    },
  ]);
  expect(groups).toMatchObject(fixes.map(({ source, criterion }) => ({ source, criterion })));
  expect(stale_sources).toHaveLength(1);

  const forecast = await released(`${dashboard}/forecast`, 'POST', { ids: fixes.map(({ id }) => id) });
  expect(forecast.overall).toBe((await admin.post(`${dashboard}/forecast`, { ids: [fix.id] })).overall);
  expect((await released('/disputes')).disputes).toMatchObject([
    { subject: 'Training · Course', detail: 'Ann' },
  ]);
});

test("a quest states its rule, and the app's edit damages neither its criterion nor its description", async () => {
  const [{ api, category, value, description, progress }] = (await released(`/quests/property/${hotel.pid}`))
    .quests;
  expect({ api, progress }).toEqual({ api: '', progress: null });
  expect(description).toMatch(
    /^Everyone\.\n\n.*“Training · Course”.*Left at this hotel: 1\. That data is stale\.$/,
  );

  const form = { title: 'Train all', api, category, value, description: `${description}\nBy June.` };
  await released(`/quests/${quest.pid}`, 'PATCH', form);
  expect((await admin.get(`/quests/${quest.pid}`)).quest).toMatchObject({
    title: 'Train all',
    description: 'Everyone.\nBy June.',
    api: training.id,
    value: quest.value,
  });
});

test("a push token's name states its limit", async () => {
  await admin.post('/account/tokens', { name: 'Nightly', push_source: training.pid });
  expect((await released('/account/tokens')).tokens[0].name).toBe('Nightly · Push to Training only');
});
