import files, { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { sql } from 'kysely';
import { afterAll, expect, test, vi } from 'vitest';
import { backUp } from '#server/host/backup/back-up.ts';
import { checkBackup } from '#server/host/backup/restore.ts';
import { rotateKey } from '#server/host/key-rotation/rotate.ts';
import {
  SIMULATED_MAPPING,
  startThreatSpikeSimulator,
} from '#server/host/simulators/threatspikelabs/simulator.ts';
import { connect } from '#server/platform/database/connect.ts';
import { randomKey, readKeyFile } from '#server/platform/secrets/key-file.ts';
import { expectPrivate } from '#tests/support/private-file.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { runOnPostgres, TEST_SECRET_KEY } from '#tests/support/test-database.ts';
import { ADMIN_EMAIL, startTestServer } from '#tests/support/test-server.ts';
import { startWebhookReceiver } from '#tests/support/webhook-receiver.ts';

const server = await startTestServer();
const { admin, clock } = server;
const { settings, log } = server.options;
const { dataDir, databaseUrl } = settings;

const agents = await startExampleA(clock.now);
const incidents = await startThreatSpikeSimulator({ sites: [{ key: 'harbour-key', incidents: [] }] });
const receiver = await startWebhookReceiver();
afterAll(() => Promise.all([agents.stop(), incidents.stop(), receiver.stop()]));

await admin.patch('/api/sentinelone/configuration/general', agents.settings);
await admin.patch('/api/threatspikelabs/configuration/general', {
  apiUrl: incidents.url,
  ...SIMULATED_MAPPING,
});
await admin.post('/api/threatspikelabs/sites', { name: 'Harbour', api_key: 'harbour-key' });
const { webhook, secret } = await admin.post('/webhooks', { name: 'SIEM', kind: 'json', url: receiver.url });

async function expectEverySecretToWork() {
  for (const call of ['/api/sentinelone/test', '/api/threatspikelabs/test', `/webhooks/${webhook.pid}/test`])
    expect(await admin.post(call, {})).toMatchObject({ success: true });
  expect(receiver.verified(secret)).not.toEqual([]);
}

/** `work` gets the command, and the database as the command has it. */
async function asCommand(work) {
  const connection = await connect(settings, log);
  const { db } = connection;
  const rotate = (keys = {}) => rotateKey({ db, clock, settings: { ...settings, ...keys } });
  await work(rotate, db).finally(() => connection.close());
}
const whileStopped = (work) => server.restart(() => asCommand(work));

test('a rotation is whole or nothing, and every secret then works under the new key alone', async () => {
  const [newSecretKey, backup] = [randomKey(), path.join(dataDir, 'old.backup')];
  await admin.post('/api/threatspikelabs/sites', { name: 'Quay', api_key: 'quay-key' });
  await server.services.db
    .updateTable('sites')
    .set({ sealed_key: 'damaged' })
    .where('name', '=', 'Quay')
    .execute();
  await server.nobody.post('/sign/code', { email: ADMIN_EMAIL });

  await whileStopped(async (rotate, db) => {
    await backUp((read) => db.transaction().execute(read), backup, clock.now());
    await expect(rotate()).rejects.toThrow('Give the new key in POSTURE_NEW_SECRET_KEY');
    await expect(rotate({ newSecretKey: TEST_SECRET_KEY })).rejects.toThrow('are the same key');
    await expect(rotate({ secretKey: randomKey(), newSecretKey })).rejects.toThrow(
      'is not this database’s key',
    );

    await sql`alter table users add sealed_pin text`.execute(db);
    await expect(rotate({ newSecretKey })).rejects.toThrow('cannot move the secrets in users.sealed_pin');
    await sql`alter table users drop sealed_pin`.execute(db);

    // The entry is the transaction's last write.
    await sql`alter table audit_entries add constraint cut check (action <> 'key-rotated')`.execute(db);
    await expect(rotate({ newSecretKey })).rejects.toThrow('"cut"');
    await sql`alter table audit_entries drop constraint cut`.execute(db);

    expect(await rotate({ newSecretKey })).toEqual({
      kind: 'rotated',
      resealed: 4,
      unreadable: ['ThreatSpike: the key of Quay'],
    });
    expect(await rotate({ newSecretKey })).toEqual({ kind: 'done-before' });
    expect(await db.selectFrom('sign_in_codes').selectAll().execute()).toEqual([]);
    settings.secretKey = newSecretKey;
  });

  await expectEverySecretToWork();
  const { entries } = await admin.get('/audit?search=key-rotated');
  expect(entries).toMatchObject([{ via: 'command', after: { resealed: 4 } }]);
  await expect(checkBackup(backup, newSecretKey)).rejects.toThrow('needs the old key');
  expect(await checkBackup(backup, TEST_SECRET_KEY)).toMatchObject({ is_demo: false });
});

if (databaseUrl)
  test('a running server stops a rotation, and one that was cut off is kept out', async () => {
    const newSecretKey = randomKey();
    await asCommand((rotate) => expect(rotate({ newSecretKey })).rejects.toThrow('Stop every server first'));

    await server.services.jobs.stop();
    // Losing its connections is what this test does to it.
    server.services.log.level = 'silent';
    await runOnPostgres(
      databaseUrl,
      `select pg_terminate_backend(pid, 5000) from pg_stat_activity
     where datname = current_database() and pid <> pg_backend_pid()`,
    );
    await asCommand((rotate) => rotate({ newSecretKey }));
    const edit = { externalWebsiteUrl: 'https://example.com' };
    expect(await admin.send('PATCH', '/api/sentinelone/configuration/general', edit)).toMatchObject({
      status: 503,
      body: { code: 'secret_key_rotated' },
    });

    settings.secretKey = newSecretKey;
    await server.restart();
    await expectEverySecretToWork();
  });

if (!databaseUrl) {
  const keyFile = path.join(dataDir, 'secret.key');

  async function keptKeys() {
    const names = (await readdir(dataDir)).filter((name) => name.startsWith('secret.key.until-')).toSorted();
    return Promise.all(names.map(async (name) => (await readFile(path.join(dataDir, name), 'utf8')).trim()));
  }

  /** Only a rename changes what a start finds: of the new key's draft, of the old key's copy, and of the new key. */
  async function cutShort(rotate, renames) {
    const { rename } = files;
    const spy = vi.spyOn(files, 'rename').mockRejectedValue(new Error('Killed'));
    for (let done = 0; done < renames; done++) spy.mockImplementationOnce(rename);
    syncBuiltinESMExports();
    const outcome = await rotate({ secretKey: null }).catch((error) => error.message);
    spy.mockRestore();
    syncBuiltinESMExports();
    expect(outcome).toBe('Killed');
  }

  test('the key file is left to the desktop app while it is in the keyring, and survives a stop at any step', async () => {
    const former = [];
    await whileStopped(async (rotate, db) => {
      await writeFile(`${keyFile}.sealed`, 'for the keyring');
      await expect(rotate({ newSecretKey: randomKey() })).rejects.toThrow('in the keyring');
      await writeFile(keyFile, settings.secretKey);

      for (const [renames, rerun] of ['rotated', 'finished', 'finished'].entries()) {
        former.push(await readKeyFile(dataDir));
        await cutShort(rotate, renames);
        expect(await rotate({ secretKey: null })).toMatchObject({ kind: rerun });
      }

      // Stopped with the new key on disk, and the database not yet switched to it.
      await sql`alter table installation add constraint cut check (false) not valid`.execute(db);
      await expect(rotate({ secretKey: null })).rejects.toThrow('"cut"');
      await sql`alter table installation drop constraint cut`.execute(db);
      settings.secretKey = null;
    });
    await expectEverySecretToWork();
    await expect(rm(`${keyFile}.next`)).rejects.toThrow('ENOENT');

    await whileStopped(async (rotate) => {
      // As the desktop app does, the start is handed the key that the file held.
      settings.secretKey = await readKeyFile(dataDir);
      former.push(settings.secretKey);
      await cutShort(rotate, 1);
    });
    await expectEverySecretToWork();
    expect(await keptKeys()).toEqual(former);
    expect(former).not.toContain(await readKeyFile(dataDir));
    await expectPrivate(keyFile);
  });
}
