import { expect, inject, onTestFinished, test } from 'vitest';
import { eventually, expectAllKept, keepWriting, leaveSyncHalfDone } from '#tests/support/crashes.ts';
import { createAdmin, serve } from '#tests/support/server-process.ts';
import { createTestDatabase } from '#tests/support/test-database.ts';

test('kill -9 during a sync and during writes loses nothing acknowledged, and shows no half of the sync', async () => {
  const { dataDir, env, remove } = await createTestDatabase(inject('template'));
  onTestFinished(remove);
  const token = await createAdmin('admin@example.com', dataDir, env);

  const killed = await serve(['--data', dataDir], env);
  onTestFinished(() => killed.stop());
  const { vendor, before, shownBy } = await leaveSyncHalfDone(killed.clientWith(token));
  onTestFinished(() => vendor.stop());
  const load = keepWriting(killed.clientWith(token), 'W');
  await eventually(() => load.acknowledged.length >= 30);
  await killed.stop('SIGKILL');
  await load.stop();

  const restarted = await serve(['--data', dataDir], env);
  onTestFinished(() => restarted.stop());
  const admin = restarted.clientWith(token);
  await expectAllKept(admin, load.acknowledged);
  // The server takes the sync up again by itself, and the vendor still hangs.
  expect(await shownBy(admin)).toEqual(before);

  vendor.heal();
  await restarted.stop();
  const healed = await serve(['--data', dataDir], env);
  onTestFinished(() => healed.stop());
  // The agents are listed once the sync is accepted, and the score is its last step.
  await eventually(async () => (await shownBy(healed.clientWith(token))).overall > before.overall);
  expect((await shownBy(healed.clientWith(token))).agents).toBe(34);
});
