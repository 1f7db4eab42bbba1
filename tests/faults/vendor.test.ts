import { afterAll, expect, test } from 'vitest';
import { startCluster } from '#tests/support/cluster.ts';
import { eventually, leaveSyncHalfDone } from '#tests/support/crashes.ts';

const { servers, addServer } = await startCluster(1);
const { vendor, before, shownBy } = await leaveSyncHalfDone(servers[0].admin);
afterAll(() => vendor.stop());

test('a vendor that hangs, loops its cursor or answers with nothing costs no data, and the server carries on', async () => {
  const [waiting] = servers;
  await waiting.admin.createHotel('B');
  expect(await shownBy(waiting.admin)).toEqual(before);
  expect(await waiting.stop()).toBe(0);

  const failWith = (fault) => {
    vendor.heal();
    vendor.fail(fault, { on: '/threats' });
  };
  failWith({ body: { data: [], pagination: { nextCursor: 'again' } } });
  const { admin } = await addServer();
  expect((await admin.sync('sentinelone')).last_error).toMatch(/loop/);
  expect(await shownBy(admin)).toEqual(before);

  failWith('empty');
  expect((await admin.sync('sentinelone')).last_error).toMatch(/empty answer/);
  expect(await shownBy(admin)).toEqual(before);

  vendor.heal();
  await admin.post('/api/sentinelone/sync');
  await eventually(async () => (await shownBy(admin)).agents === 34);
});
