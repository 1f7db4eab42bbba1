import { existsSync } from 'node:fs';
import { readdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { backUpIfDue } from '#server/host/backup/automatic.ts';
import { backUp } from '#server/host/backup/back-up.ts';
import backupModule from '#server/host/backup/module.ts';
import { checkBackup, restore } from '#server/host/backup/restore.ts';
import { openServices } from '#server/host/open-services.ts';
import { startServer } from '#server/host/start.ts';
import { raiseAlerts } from '#server/outputs/alerts/raise.ts';
import { snapshotInPlace } from '#server/platform/database/snapshot.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { apiClient } from '#tests/support/api-client.ts';
import { testClock } from '#tests/support/clock.ts';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { png } from '#tests/support/pictures.ts';
import {
  createBlankDatabase,
  createTestDatabase,
  removeFolder,
  temporaryFolder,
  TEST_SECRET_KEY,
} from '#tests/support/test-database.ts';
import { expectPrivate } from '#tests/support/private-file.ts';
import { ADMIN_EMAIL, startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const { log } = server.services;
const { hotel, vendor } = await addExampleHotel(server, 'A', {
  name: 'Hôtel "Łódź"\u2028\\ 🏨',
  tags: { Région: 'Łódź' },
});
const tagHolder = await server.userOf('', { tag_rights: ['Région:Łódź'] });
await tagHolder.post('/findings/views', { name: 'Urgent', query: 'severity=urgent' });
await admin.put(`/properties/${hotel.pid}/thumbnail`, png(8, 8));
const { fixes } = await admin.get(`/dashboard/${hotel.pid}/fixes`);
const { task } = await admin.post('/tasks', {
  propertyPid: hotel.pid,
  finding_ids: fixes.map(({ id }) => id),
  assignee: tagHolder.user.pid,
});
const { group } = await admin.post('/api/manual-entries/groups', { name: 'Terminals', asks_evidence: true });
// In two chunks, with bytes that are no text.
const photo = Buffer.concat([png(8, 8), Buffer.alloc(300_000, '00ff5c', 'hex')]);
const { file: evidence } = await tagHolder.post(`/dashboard/${hotel.pid}/attestation-files?name=a`, photo);
const { attestation } = await tagHolder.post(`/dashboard/${hotel.pid}/attestations`, {
  group_pid: group.pid,
  file_pids: [evidence.pid],
});
await admin.patch(`/attestations/${attestation.pid}`, { status: 'approved' });
const deleted = await admin.createHotel('GONE');
await admin.delete(`/properties/${deleted.pid}`);

const folder = await temporaryFolder();
afterAll(() => removeFolder(folder));
const file = path.join(folder, 'first.backup');
await backUp(server.services.snapshot, file, clock.now());

const textOf = async (backup) => gunzipSync(await readFile(backup)).toString();
const newEmbedded = (name, key = TEST_SECRET_KEY) =>
  readSettings({ POSTURE_SECRET_KEY: key }, { data: path.join(folder, name) });

describe('a backup', () => {
  test('is private, and holds no secret in the clear', async () => {
    await expectPrivate(file);
    const text = await textOf(file);
    expect(text).toContain('PC-01');
    for (const secret of [vendor.settings.apiKey, admin.token, TEST_SECRET_KEY])
      expect(text).not.toContain(secret);
  });

  test('goes through a new embedded database and back unchanged, and the server carries on from it', async () => {
    const between = newEmbedded('between');
    await restore(between, file, log);
    const opened = await openServices({ settings: between, log });
    const second = path.join(folder, 'second.backup');
    await backUp(opened.services.snapshot, second, clock.now()).finally(opened.close);
    expect(await textOf(second)).toBe(await textOf(file));

    const target = await createTestDatabase(inject('template'));
    const settings = readSettings(target.env, { data: target.dataDir, port: '0' });
    // What a server writes by merely running does not make its database one in use.
    const idle = await openServices({ settings, log });
    await raiseAlerts(idle.services).finally(idle.close);
    await restore(settings, second, log);
    await expect(restore(settings, second, log)).rejects.toThrow('is not empty');

    const restored = await startServer({ ...server.options, settings });
    onTestFinished(() => restored.stop().then(target.remove));
    const client = apiClient(() => restored.url, admin.token);
    for (const route of [
      `/dashboard/${hotel.pid}`,
      '/properties',
      `/properties/${hotel.pid}/thumbnail`,
      `/tasks/${task.pid}`,
      '/attestations/duties',
    ]) {
      expect(await client.get(route)).toEqual(await admin.get(route));
    }
    expect(photo.equals(await client.get(`/attestation-files/${evidence.pid}/download`))).toBe(true);
    const holder = apiClient(() => restored.url, tagHolder.token);
    expect((await holder.get('/hotels?tag=Région:Łódź')).hotels).toMatchObject([{ pid: hotel.pid }]);
    expect((await holder.get('/findings/views')).views).toMatchObject([{ name: 'Urgent' }]);
    expect((await client.sync('sentinelone')).last_error).toBeNull();
    expect((await client.createHotel('NEXT')).pid).toBeGreaterThan(deleted.pid);
  });

  test.each([
    ['cut short', (bytes) => bytes.subarray(0, -40), 'is damaged'],
    [
      'with a flipped byte',
      (bytes) => bytes.map((byte, index) => (index === 500 ? ~byte : byte)),
      'is damaged',
    ],
    ['edited', (bytes) => gzipSync(String(gunzipSync(bytes)).replace('PC-01', 'PC-99')), 'is damaged'],
    [
      'without its end',
      (bytes) => gzipSync(String(gunzipSync(bytes)).replace(/(?<=\n).*\n$/, '')),
      'is damaged',
    ],
    ['that is empty', () => '', 'is damaged'],
    ['that is some other file', () => 'code,name\n', 'not a Hotel Posture backup'],
    [
      'of a later format',
      (bytes) => gzipSync(String(gunzipSync(bytes)).replace('"version":1', '"version":2')),
      'newer',
    ],
    [
      'of a later schema',
      (bytes) => gzipSync(String(gunzipSync(bytes)).replace('"migration":"0', '"migration":"9')),
      'newer',
    ],
  ])('%s is refused before anything is made', async (_name, spoil, reason) => {
    const spoiled = path.join(folder, 'spoiled.backup');
    await writeFile(spoiled, spoil(await readFile(file)));
    const settings = newEmbedded('untouched');
    await expect(restore(settings, spoiled, log)).rejects.toThrow(reason);
    expect(existsSync(settings.dataDir)).toBe(false);
  });

  test('is refused with a wrong key or none', async () => {
    await expect(restore(newEmbedded('untouched', 'x'.repeat(32)), file, log)).rejects.toThrow(
      'another secret key',
    );
    await expect(restore(newEmbedded('untouched', ''), file, log)).rejects.toThrow('needs the secret key');
    expect(existsSync(path.join(folder, 'untouched'))).toBe(false);
  });

  test('that shares its name with another in progress is whole, and so is the other', async () => {
    const shared = path.join(folder, 'shared.backup');
    const inPlace = snapshotInPlace(server.services.db);
    // The second begins and ends while the first has its draft written but not yet in place.
    async function overtaken(read) {
      await inPlace(read);
      await backUp(inPlace, shared, new Date(0));
      expect((await checkBackup(shared, TEST_SECRET_KEY)).created_at).toBe(new Date(0).toISOString());
    }
    await backUp(overtaken, shared, clock.now());
    expect(await textOf(shared)).toContain(clock.now().toISOString());
    await checkBackup(shared, TEST_SECRET_KEY);
    expect((await readdir(folder)).filter((name) => name.endsWith('.partial'))).toEqual([]);
  });

  test('replaces no other kind of file', async () => {
    const notes = path.join(folder, 'notes.txt');
    await writeFile(notes, 'Keep me');
    await expect(backUp(server.services.snapshot, notes, clock.now())).rejects.toThrow('is not a backup');
    expect(await readFile(notes, 'utf8')).toBe('Keep me');
  });
});

const FIRST_FORMAT = path.join(import.meta.dirname, '../../fixtures/format-1.backup');
const FIRST_FORMAT_PICTURE =
  'iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAAAAADhZOFXAAAADElEQVR4nGNgoA4AAABIAAEuuDx+AAAAAElFTkSuQmCC';

test('an older backup is refused by a database that this version has set up, with the way out', async () => {
  const target = await createTestDatabase(inject('template'));
  onTestFinished(target.remove);
  const settings = readSettings(target.env, { data: target.dataDir });
  await expect(restore(settings, FIRST_FORMAT, log)).rejects.toThrow('before any server has started on it');
});

test('a backup in the first format opens whole, and its hotel is scored on', async () => {
  const target = await createBlankDatabase(inject('template'));
  const settings = readSettings(target.env, { data: target.dataDir, port: '0' });
  await restore(settings, FIRST_FORMAT, log);
  const restored = await startServer({
    ...server.options,
    settings,
    clock: testClock('2026-06-30T12:00:00Z'),
  });
  onTestFinished(() => restored.stop().then(target.remove));

  const nobody = apiClient(() => restored.url);
  await nobody.post('/sign/code', { email: ADMIN_EMAIL });
  const { token } = await nobody.post('/sign/verify', {
    email: ADMIN_EMAIL,
    code: server.shownCodes.get(ADMIN_EMAIL),
  });
  const { get } = apiClient(() => restored.url, token);

  const { metrics } = await get('/dashboard/1');
  expect(metrics).toHaveLength(13);
  expect(metrics.at(-1).metric_overall_score).toBeCloseTo(88.36, 2);
  expect(metrics.filter((day) => day.metric_gold_medal).map(({ day }) => day)).toEqual([
    '2026-06-28',
    '2026-06-21',
  ]);
  expect((await get('/users')).users[1]).toMatchObject({ property_rights: 'HAR', language: 'fr' });
  expect(await get('/properties/1/thumbnail')).toEqual(Buffer.from(FIRST_FORMAT_PICTURE, 'base64'));
  expect((await get('/quests/property/1')).quests).toMatchObject([
    { title: 'Encrypt every disk', is_done: true },
  ]);
  expect((await get('/disputes')).disputes).toMatchObject([{ reason: 'A test file', status: 'waiting' }]);
  expect((await get('/audit?search=training')).entries).not.toEqual([]);
  expect((await get('/api/sentinelone/configuration')).configuration.configuration).toMatchObject({
    apiKey: '********',
    scores: { outOfDate: -0.5 },
  });

  await restored.services.scores.update();
  const [today] = (await get('/dashboard/1')).metrics;
  expect([today.day, today.metric_overall_score]).toEqual(['2026-06-30', metrics[0].metric_overall_score]);
});

describe('automatic backups', () => {
  const backups = path.join(server.database.dataDir, 'backups');

  test('are made once a day', async () => {
    await backUpIfDue(server.services);
    clock.advance({ hours: 11 });
    await backUpIfDue(server.services);
    clock.advance({ hours: 1 });
    await backUpIfDue(server.services);
    expect(await readdir(backups)).toEqual([
      '2026-06-17T120000Z-daily.backup',
      '2026-06-18T000000Z-daily.backup',
    ]);
  });

  const old = [1, 2, 3, 4, 5].map((day) => `2026-06-0${day}T120000Z-daily.backup`);

  test("are kept to the last seven, beside anyone's own files, and killed ones are cleared away", async () => {
    const drafts = [`${old[0]}.partial`, `${old[1]}.0123456789ab.partial`];
    for (const name of [...old, ...drafts, 'mine.backup', 'mine.partial']) {
      await writeFile(path.join(backups, name), '');
      await utimes(path.join(backups, name), 0, 0);
    }
    await writeFile(path.join(backups, '2026-06-17T230000Z-before-migration.backup'), '');
    await backUpIfDue(server.services);

    const kept = await readdir(backups);
    expect(kept).toHaveLength(9);
    expect(kept).toEqual(expect.arrayContaining([old[1], 'mine.backup', 'mine.partial']));
  });

  test('lose none to a clock that leaps ahead, nor once it is put right', async () => {
    const kept = [...(await readdir(backups)), '2027-06-18T000000Z-daily.backup'].toSorted();
    clock.advance({ days: 365 });
    await backUpIfDue(server.services);
    expect(await readdir(backups)).toEqual(kept);

    clock.set('2026-06-18T01:00:00Z');
    await backUpIfDue(server.services);
    expect(await readdir(backups)).toEqual(kept);
  });

  test('that fail need an admin’s attention until one succeeds', async () => {
    // The module itself is asked, since on PostgreSQL it is left out.
    const warningsFor = (role) => backupModule.warnings(server.services, { userId: 1, role });
    await rename(backups, `${backups}.away`);
    await writeFile(backups, 'In the way');
    await expect(backUpIfDue(server.services)).rejects.toThrow('Could not write');
    expect(await warningsFor('admin')).toMatchObject([
      {
        since: clock.now().toISOString(),
        cause: { code: 'backup_not_written', values: { file: backups } },
      },
    ]);
    expect(await warningsFor('manager')).toEqual([]);

    await rm(backups);
    await rename(`${backups}.away`, backups);
    await backUpIfDue(server.services);
    expect(await warningsFor('admin')).toEqual([]);
  });
});
