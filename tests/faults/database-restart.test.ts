import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '#tests/support/cluster.ts';
import { eventually, expectAllKept, keepWriting } from '#tests/support/crashes.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';

const { postgres, servers } = await startCluster(1, { POSTURE_LOG_LEVEL: 'debug' });
const [server] = servers;
const { admin } = server;

test('while PostgreSQL restarts under load the server says so, loses nothing acknowledged, and carries on', async () => {
  const load = keepWriting(admin, 'W');
  onTestFinished(() => load.stop());
  await eventually(() => load.acknowledged.length >= 20);
  await postgres.halt();
  expect(await server.nobody.send('GET', '/health')).toMatchObject({
    status: 503,
    body: { code: 'database_away' },
  });

  await postgres.start();
  const beforeRecovery = load.acknowledged.length;
  await eventually(() => load.acknowledged.length >= beforeRecovery + 20);
  await load.stop();
  expect(new Set(load.refusals)).toEqual(new Set(['database_away']));
  await expectAllKept(admin, load.acknowledged);

  const vendor = await startExampleA();
  onTestFinished(() => vendor.stop());
  await admin.patch('/api/sentinelone/configuration/general', vendor.settings);
  expect(await admin.sync('sentinelone')).toMatchObject({
    last_error: null,
    last_success_at: expect.any(String),
  });

  expect(await server.stop()).toBe(0);
  const { stdout, stderr } = server.printed;
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).level),
  ).toContain('error');
  for (const secret of [admin.token, vendor.settings.apiKey]) expect(stdout + stderr).not.toContain(secret);
});
