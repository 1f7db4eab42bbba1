import { afterAll, describe, expect, test } from 'vitest';
import { missingSources, watchOf } from '#server/engine/coverage/watch.ts';
import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const EXPECTED = '/api/expected-sources';

const server = await startTestServer();
const { admin, clock } = server;
const sentinelOne = await startExampleA(clock.now);
afterAll(() => sentinelOne.stop());

const example = await addScoredHotel(admin, sentinelOne, 'EXA');
const unwatched = await admin.createHotel('UNW');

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
  });
});
