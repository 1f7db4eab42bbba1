import { expect, vi } from 'vitest';
import type { ApiClient } from './api-client.ts';
import { EXAMPLE_SITE, startExampleA } from './sentinelone.ts';

export const eventually = (condition: () => unknown) =>
  vi.waitUntil(condition, { timeout: 100_000, interval: 50 });

/** Creates hotels from several clients at once until it is stopped, noting which were acknowledged. */
export function keepWriting(client: ApiClient, prefix: string) {
  const load = { acknowledged: [] as string[], refusals: [] as unknown[], isStopped: false };
  let next = 0;
  async function write() {
    while (!load.isStopped) {
      const code = `${prefix}${next++}`;
      const answer = await client
        .send('POST', '/properties', { code, name: code, color: '#000', address: 'Here' })
        .catch(() => null);
      if (answer?.status === 200) load.acknowledged.push(code);
      else if (answer) load.refusals.push(answer.body.code);
    }
  }
  const writers = Promise.all([write(), write(), write()]);
  return Object.assign(load, {
    stop() {
      load.isStopped = true;
      return writers;
    },
  });
}

export async function expectAllKept(client: ApiClient, acknowledged: string[]) {
  const { properties } = await client.get('/properties');
  expect(properties.map(({ code }) => code)).toEqual(expect.arrayContaining(acknowledged));
}

/** Scores example A, then leaves a second sync waiting for the vendor with its new agents already staged. */
export async function leaveSyncHalfDone(admin: ApiClient) {
  const vendor = await startExampleA();
  const hotel = await admin.createHotel('A');
  await admin.patch('/api/sentinelone/configuration/general', vendor.settings);
  await admin.sync('sentinelone');
  await admin.link('sentinelOne', EXAMPLE_SITE, hotel.name);

  const shownBy = async (client: ApiClient) => ({
    agents: (await client.get('/api/sentinelone/agents')).total,
    overall: (await client.get(`/dashboard/${hotel.pid}`)).metrics[0].metric_overall_score,
  });
  const before = await shownBy(admin);

  vendor.world.agents.splice(0, 6);
  vendor.fail('hang', { on: '/threats' });
  const threatRequests = () => vendor.requests.filter(({ path }) => path.includes('threats')).length;
  const earlier = threatRequests();
  await admin.post('/api/sentinelone/sync');
  await eventually(() => threatRequests() > earlier);
  return { vendor, before, shownBy };
}
