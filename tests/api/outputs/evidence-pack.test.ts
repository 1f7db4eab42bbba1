/** One spring at two hotels in Auckland's time zone. March's pack is taken on 1 April, and its tests go on from there in order. */
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { request as httpRequest } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { sql } from 'kysely';
import { afterAll, expect, test, vi } from 'vitest';
import { downloadPack } from '#contract/calls/evidence-pack.ts';
import { setWholeFrom } from '#server/engine/findings/settings.ts';
import { setMachinesWholeFrom } from '#server/engine/history/machines.ts';
import { openPack } from '#tests/support/evidence-pack.ts';
import { textOf } from '#tests/support/pdf.ts';
import { png } from '#tests/support/pictures.ts';
import { EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const WEIGHTS = '/api/sentinelone/core/configuration';

const server = await startTestServer({
  now: '2026-02-24T23:00:00Z',
  env: { POSTURE_TIME_ZONE: 'Pacific/Auckland' },
});
const { admin, clock } = server;
const vendor = await startExampleA(clock.now);
afterAll(() => vendor.stop());

// The test's database was made on the real date.
await setWholeFrom(server.services.db, '2026-02-25');
await setMachinesWholeFrom(server.services.db, '2026-02-25');

const on = (day: string) => clock.set(`2026-${day}T09:00:00+13:00`);
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const take = async (client, body = {}) =>
  openPack(await client.post('/evidence/pack', { ...MARCH, ...body }));
/** Leaves the body unread. After a hang-up `fetch` opens a spare connection, for which the server's stop would wait. */
async function beginPack(body) {
  const headers = { 'x-api-key': admin.token, 'content-type': 'application/json' };
  const call = httpRequest(`${server.url}/v1/evidence/pack`, { method: 'POST', headers, agent: false });
  const [response] = await once(call.end(JSON.stringify(body)), 'response');
  return response;
}
const csvsOf = ({ files }) =>
  Object.entries(files).flatMap(([path, bytes]) => (path.endsWith('.csv') ? [[path, String(bytes)]] : []));

const harbour = await admin.createHotel('HAR', { tags: { Region: 'North' } });
const faraway = await admin.createHotel('FAR', { name: 'Faraway' });
const manager = await server.userOf('HAR', { firstname: 'Mia', lastname: 'Manager' });
const regional = await server.userOf('HAR', {
  firstname: 'Rae',
  lastname: 'Regional',
  role: 'regional_admin',
});
const auditor = await server.userOf('HAR', { role: 'auditor' });
await admin.patch('/api/sentinelone/configuration/general', vendor.settings);
await admin.sync('sentinelone');
await admin.link('sentinelOne', EXAMPLE_SITE, harbour.name);

const addGroup = async (fields) => (await admin.post('/api/manual-entries/groups', fields)).group;
const terminals = await addGroup({ name: 'Terminals', validity_days: 90, asks_evidence: true });
const training = await addGroup({ name: 'Training', validity_days: 365 });
const drill = await addGroup({ name: 'Drill', validity_days: 14 });
const setDrill = (value: boolean) =>
  admin.patch('/api/manual-entries/sites', { key: drill.name, value, pids: [harbour.pid] });
await setDrill(true);

const { findings: disks } = await admin.get('/findings?criterion=diskNotEncrypted');
async function dispute(subject: string, expires_on?: string) {
  const { id: finding_id } = disks.find((disk) => disk.subject === subject);
  const kind = expires_on ? 'accepted_risk' : 'false_positive';
  const request = { finding_id, kind, reason: `=1+1, on ${subject}`, expires_on };
  return (await manager.post(`/dashboard/${harbour.pid}/disputes`, request)).dispute;
}
const decide = (client, { pid }, status: string) =>
  client.patch(`/disputes/${pid}`, { status, note: `So ${status}` });

async function attest(group, ...files) {
  const file_pids = [];
  for (const [name, bytes] of files) {
    const path = `/dashboard/${harbour.pid}/attestation-files?name=${encodeURIComponent(name)}`;
    file_pids.push((await manager.post(path, bytes)).file.pid);
  }
  const submission = { group_pid: group.pid, note: 'Done', file_pids };
  return (await manager.post(`/dashboard/${harbour.pid}/attestations`, submission)).attestation;
}
const approve = ({ pid }) => regional.patch(`/attestations/${pid}`, { status: 'approved' });
const setApplicable = (is_applicable: boolean) =>
  admin.put(`/api/manual-entries/sites/${faraway.pid}/applicability`, {
    group_pid: terminals.pid,
    is_applicable,
    reason: 'No terminals',
  });

await decide(regional, await dispute('PC-01'), 'rejected');
await decide(regional, await dispute('PC-02', '2026-03-01'), 'upheld');
await decide(regional, await dispute('PC-03', '2026-03-15'), 'upheld');
const revokedInMarch = await dispute('PC-04');
await decide(regional, revokedInMarch, 'upheld');

on('03-20');
await admin.sync('sentinelone');
await decide(admin, revokedInMarch, 'revoked');
const revokedLater = await dispute('PC-05', '2026-12-31');
await decide(regional, revokedLater, 'upheld');
const upheldLater = await dispute('PC-06');
await dispute('PC-01', '2026-06-30');
const PHOTOS = [png(2, 2), png(3, 3)];
await approve(await attest(terminals, ['Caisse é.png', PHOTOS[0]], ['CAISSE É.png', PHOTOS[1]]));
const approvedLater = await attest(training);
await admin.patch('/api/manual-entries/sites', { key: 'Training', value: true, pids: [faraway.pid] });
await setApplicable(false);
await admin.post('/quests', {
  title: 'Both',
  description: 'Faraway too',
  score: 1,
  properties: [harbour.pid, faraway.pid],
});
await admin.patch(WEIGHTS, { api_scoring_weight: 7, reason: 'Endpoints matter more' });

// No call has written the days since the 20th. In UTC it is still March.
on('04-01');
const pack = await take(admin);
const auditorsPack = await take(auditor);

test('its sums come last and match every other file, and its index lists them', async () => {
  const { SHA256SUMS, ...others } = pack.files;
  expect(Object.keys(pack.files).slice(-2)).toEqual(['index.pdf', 'SHA256SUMS']);
  const sums = Object.entries(others).map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`);
  expect(String(SHA256SUMS)).toBe(sums.join(''));

  const index = await textOf(others['index.pdf']);
  for (const [path] of csvsOf(pack)) expect(index).toContain(path);
  expect(index).not.toContain('evidenceIndex');
});

test('exceptions are those that waited or stood in the period, with who asked and who decided', () => {
  const upheld = { decided_by: 'Rae Regional', decision_note: 'So upheld', self_approved: 'false' };
  expect(pack.rows('exceptions.csv')).toMatchObject([
    { subject: 'PC-03', status: 'expired', ended_on: '2026-03-15', ...upheld },
    { subject: 'PC-04', status: 'revoked', ended_on: '2026-03-20', revoked_by: 'Ada Admin', ...upheld },
    { subject: 'PC-05', status: 'upheld', ended_on: '', asked_by: 'Mia Manager', ...upheld },
    { subject: 'PC-06', status: 'waiting', decided_by: '', reason: "'=1+1, on PC-06" },
    { subject: 'PC-01', status: 'waiting', asked_at: '2026-03-19T20:00:00.000Z' },
  ]);
});

test('attestations come with their files, ticks by hand, and what was not applicable', () => {
  expect(pack.rows('attestations.csv')).toMatchObject([
    {
      name: 'Terminals',
      status: 'approved',
      submitted_by: 'Mia Manager',
      decided_by: 'Rae Regional',
      files: '2',
    },
    { name: 'Training', status: 'waiting', decided_by: '' },
  ]);
  const listed = pack.rows('attestation-files.csv');
  expect(listed.map(({ path }) => path)).toEqual([
    'attestations/1-HAR-Caisse-e.png',
    'attestations/2-HAR-CAISSE-E.png',
  ]);
  expect(listed.map(({ path }) => pack.files[path])).toEqual(PHOTOS);
  expect(listed.map((file) => file.sha256)).toEqual(PHOTOS.map(sha256));
  expect(pack.rows('ticks.csv')).toMatchObject([
    { hotel_code: 'HAR', group_name: 'Drill', status: 'expired', ended_at: '' },
    { hotel_code: 'HAR', group_name: 'Terminals', status: 'in_force', by_hand: 'false' },
    { hotel_code: 'FAR', group_name: 'Training', by_hand: 'true', set_by: 'Ada Admin' },
  ]);
  expect(pack.rows('not-applicable.csv')).toMatchObject([
    { hotel_code: 'FAR', reason: 'No terminals', ended_at: '' },
  ]);
});

test('a source that never watched a hotel has no data there, which no other file would show', () => {
  const endpoints = pack.rows('sources.csv').filter(({ source }) => source === 'sentinelOne');
  expect(endpoints).toMatchObject([
    { hotel_code: 'HAR', days_current: '2', days_stale: '29', days_without_data: '0' },
    { hotel_code: 'FAR', days_current: '0', days_stale: '0', days_without_data: '31' },
  ]);
});

test('it has the outages, and each version of the weights with who made it and why', () => {
  expect(pack.rows('outages.csv')).toMatchObject([
    { hotel_code: 'HAR', source: 'sentinelOne', first_day: '2026-03-01', last_day: '2026-03-19' },
    { hotel_code: 'HAR', source: 'sentinelOne', last_day: '2026-03-31' },
  ]);
  const versions = pack.rows('weight-versions.csv');
  expect(versions).toMatchObject([
    { first_day: '2026-03-01', last_day: '2026-03-19' },
    {
      first_day: '2026-03-20',
      last_day: '2026-03-31',
      made_by: 'Ada Admin',
      reason: 'Endpoints matter more',
    },
  ]);
  const ofDisks = pack.rows('weights.csv').filter(({ criterion }) => criterion === 'diskNotEncrypted');
  expect(ofDisks.map(({ version }) => version)).toEqual(versions.map(({ version }) => version));
  expect(ofDisks.map(({ source_weight }) => source_weight === '7')).toEqual([false, true]);
});

test("the audit extract is the caller's audit list, and an auditor's pack has nothing of another hotel", async () => {
  for (const [client, { rows }] of [
    [admin, pack],
    [auditor, auditorsPack],
  ]) {
    const { entries } = await client.get(`/audit?from=${MARCH.from}&to=${MARCH.to}&sort=at`);
    expect(
      rows('audit.csv').map(({ id, subject, after }) => [Number(id), subject, JSON.parse(after || 'null')]),
    ).toEqual(entries.map(({ pid, subject, after }) => [pid, subject, after]));
  }
  expect(auditorsPack.rows('audit.csv').filter((entry) => entry.values_withheld === 'true')).toHaveLength(1);
  expect(csvsOf(auditorsPack).join() + (await textOf(auditorsPack.files['index.pdf']))).not.toMatch(
    /Faraway|FAR/,
  );
});

test('a tag or a list narrows every file, for a read-only token too, and each pack is audited', async () => {
  const { token } = await admin.post('/account/tokens', { name: 'Reader', read_only: true });
  const tagged = await take(server.clientWith(token), { tag: 'Region:North' });
  expect(csvsOf(tagged), "nothing of the taker's other hotels").toEqual(csvsOf(auditorsPack));
  expect(csvsOf(await take(admin, { propertyPids: [harbour.pid] }))).toEqual(csvsOf(tagged));
  expect(tagged.rows('hotels.csv')).toMatchObject([{ hotel_code: 'HAR' }]);
  expect(tagged.rows('not-applicable.csv')).toEqual([]);
  expect(new Set(tagged.rows('audit.csv').map(({ hotel_pids }) => hotel_pids))).toEqual(
    new Set([`${harbour.pid}`]),
  );

  const { entries } = await admin.get('/audit?kind=export');
  expect(entries).toHaveLength(4);
  expect(entries.find(({ via }) => via === 'api')).toMatchObject({
    action: 'pack-downloaded',
    property_pids: [harbour.pid],
    after: { ...MARCH, tags: 'Region:North', hotels: 1 },
  });
});

test.each([
  [
    { tag: ['A:1', 'B:2'], propertyPids: '7' },
    { tag: ['A:1', 'B:2'], propertyPids: [7] },
  ],
  [
    { tag: '', propertyPids: null },
    { tag: [], propertyPids: [] },
  ],
])('a program may send %j', (sent, read) => {
  expect(downloadPack.body.parse({ ...MARCH, ...sent })).toEqual({ ...MARCH, ...read });
});

test('it names the days before the ledger began, and those that are not over', async () => {
  const { rows } = await take(admin, { from: '2026-02-01', to: '2026-04-30' });
  expect(rows('not-covered.csv')).toEqual(
    expect.arrayContaining([
      { cause: 'ledger', first_day: '2026-02-01', last_day: '2026-02-24' },
      { cause: 'unfinished', first_day: '2026-04-01', last_day: '2026-04-30' },
    ]),
  );
  expect(pack.rows('not-covered.csv')).toEqual([]);
});

test.each([
  [403, 'not_your_hotel', auditor, { propertyPids: [harbour.pid, faraway.pid] }],
  [404, 'no_such_property', admin, { propertyPids: [harbour.pid, 999] }],
  [404, 'pack_has_no_hotels', admin, { tag: 'Region:Nowhere' }],
  [400, 'evidence_period_too_long', admin, { from: '2023-01-01' }],
  [400, 'days_out_of_order', admin, { to: '2026-02-28' }],
])('it is refused with %i %s', async (status, code, client, body) => {
  expect(await client.send('POST', '/evidence/pack', { ...MARCH, ...body })).toMatchObject({
    status,
    body: { code },
  });
});

test('a finished period has the same CSVs after all that happens later, in any language', async () => {
  await decide(admin, revokedLater, 'revoked');
  await decide(regional, upheldLater, 'upheld');
  const { agents } = vendor.world;
  Object.assign(agents[0], { isEncrypted: true });
  Object.assign(agents[1], { name: 'Renamed' });
  agents.splice(2, 1);
  await admin.sync('sentinelone');
  await approve(approvedLater);
  await setApplicable(true);
  await setDrill(false);
  await admin.patch(`/api/manual-entries/groups/${terminals.pid}`, { name: 'Card readers' });
  await admin.delete(`/api/manual-entries/groups/${training.pid}`);
  await admin.patch(WEIGHTS, { api_scoring_weight: 2 });
  await admin.put(`/properties/${harbour.pid}`, { name: 'New Harbour', code: 'NEW' });
  await admin.put(`/properties/${faraway.pid}`, { status: 'sold' });
  await admin.createHotel('ADD');
  await admin.put(`/users/${manager.user.id}`, { lastname: 'Married', email: 'married@example.com' });
  await admin.delete(`/users/${regional.user.id}`);

  await admin.patch('/findings/settings', { medium_days: 10 });

  on('04-06');
  expect((await admin.get('/disputes?search=PC-01')).disputes[0].closed_on).toBe('2026-04-01');
  expect(csvsOf(await take(admin, { language: 'fr' }))).toEqual(csvsOf(pack));
  expect(csvsOf(await take(auditor))).toEqual(csvsOf(auditorsPack));
  const { findings } = await admin.get(`/findings?as_of=${MARCH.to}&sort=opened_at`);
  const open = pack.rows('findings.csv').filter(({ status }) => status === 'open');
  expect(new Set(open.map(({ pid }) => Number(pid)))).toEqual(new Set(findings.map(({ pid }) => pid)));
});

test("an upgrade finds a revoked dispute's approval in the audit log, and one that is lost reads as unknown", async () => {
  const { db } = server.services;
  await db.updateTable('disputes').set({ upheld_by: null, upheld_at: null, upheld_note: '' }).execute();
  expect((await take(admin)).rows('exceptions.csv')[2]).toMatchObject({ status: 'unknown', decided_by: '' });

  const migration = await readFile('server/platform/database/migrations/041-dispute-approvals.sql', 'utf8');
  await sql.raw(migration.slice(migration.indexOf('update disputes'))).execute(db);
  expect((await take(admin)).rows('exceptions.csv')).toEqual(pack.rows('exceptions.csv'));
});

test('packs that nobody reads wait, and hold their places only until their clients go', async () => {
  // More than a connection's buffers hold.
  const large = Buffer.concat([Buffer.from('%PDF-1.7\n'), randomBytes(8_000_000), Buffer.from('\n%%EOF\n')]);
  await attest(terminals, ['a.pdf', large], ['b.pdf', Buffer.concat([large, Buffer.from('\n')])]);
  const begin = () => beginPack({ from: '2026-04-06', to: '2026-04-06' });
  const unread = [await begin(), await begin()];
  expect((await admin.get('/audit?kind=export&from=2026-04-06&search=04-06-to')).total).toBe(2);
  expect(await admin.send('POST', '/evidence/pack', MARCH)).toMatchObject({
    status: 429,
    body: { code: 'packs_busy' },
  });

  for (const response of unread) response.destroy();
  await vi.waitFor(
    async () => {
      const answers = await Promise.all([1, 2].map(() => admin.send('POST', '/evidence/pack', MARCH)));
      expect(answers).toMatchObject([{ status: 200 }, { status: 200 }]);
    },
    { timeout: 60_000 },
  );
  expect(server.logLines.join()).not.toContain('broke off');
});

test('a file that is damaged cuts the connection, and too many bytes are refused beforehand', async () => {
  const { db } = server.services;
  await db.deleteFrom('attestation_chunks').where('file_id', '=', 2).execute();
  await expect(buffer(await beginPack(MARCH))).rejects.toThrow('aborted');
  expect(server.logLines.find((line) => line.includes('An evidence pack broke off'))).toContain('CAISSE');

  await db.updateTable('attestation_files').set({ size: 1_600_000_000 }).execute();
  expect(await admin.send('POST', '/evidence/pack', MARCH)).toMatchObject({
    status: 413,
    body: { code: 'pack_too_large' },
  });
});
