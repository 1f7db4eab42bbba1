import { afterAll, describe, expect, test, vi } from 'vitest';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const vendor = await startExampleA(clock.now);
const elsewhere = await startExampleA(clock.now);
afterAll(() => Promise.all([vendor.stop(), elsewhere.stop()]));

const GENERAL = '/api/sentinelone/configuration/general';
const saved = async () => (await admin.get('/api/sentinelone/configuration')).configuration.configuration;
const connectionTest = (body?) => admin.post('/api/sentinelone/test', body);

describe('before anything is saved', () => {
  test('a sync is refused, and a test can try settings without saving them', async () => {
    expect(await admin.send('POST', '/api/sentinelone/sync')).toMatchObject({
      status: 409,
      body: { code: 'not_configured' },
    });
    expect(await connectionTest(vendor.settings)).toEqual({
      success: true,
      message: 'Connection successful',
    });
    expect(await saved()).toMatchObject({ baseUri: '', apiKey: '' });
  });
});

describe('a secret', () => {
  test('is read as a mask, which keeps it when saved back, and is never stored or logged in the clear', async () => {
    await admin.patch(GENERAL, vendor.settings);
    const read = await saved();
    expect(read.apiKey).toBe('********');

    await admin.patch(GENERAL, { ...read, baseUri: `${vendor.url}/web/api/v2.1`, category: 'Endpoints' });
    expect((await connectionTest()).success).toBe(true);
    const rows = await server.services.db.selectFrom('sources').selectAll().execute();
    expect(JSON.stringify([rows, server.logLines])).not.toContain(vendor.settings.apiKey);
  });

  test.each([[{}], [{ apiKey: '********' }]])('does not follow a changed address with %j', async (secret) => {
    for (const [method, path] of [
      ['PATCH', GENERAL],
      ['POST', '/api/sentinelone/test'],
    ]) {
      const answer = await admin.send(method, path, { baseUri: elsewhere.url, ...secret });
      expect(answer).toMatchObject({ status: 400, body: { code: 'secret_needed_again' } });
    }
    expect(elsewhere.requests).toEqual([]);
  });

  test('goes only to https, or to loopback', async () => {
    const answer = await admin.send('PATCH', GENERAL, { baseUri: 'http://console.example', apiKey: 'other' });
    expect(answer).toMatchObject({ status: 400, body: { code: 'vendor_address_not_https' } });
  });
});

describe('the schedule', () => {
  async function lastSuccessAfter(minutes) {
    clock.advance({ minutes });
    await server.runJob('request-due-syncs');
    return (await admin.waitForSync('sentinelone')).last_success_at;
  }

  test('syncs once an hour', async () => {
    const first = await lastSuccessAfter(60);
    expect(first).toBe(clock.now().toISOString());
    expect(await lastSuccessAfter(55)).toBe(first);
    expect(await lastSuccessAfter(5)).toBe(clock.now().toISOString());
  });

  test('takes up a sync that a shutdown cut short', async () => {
    vendor.fail('hang');
    const asked = vendor.requests.length;
    clock.advance({ minutes: 60 });
    await server.runJob('request-due-syncs');
    await vi.waitUntil(() => vendor.requests.length > asked, { timeout: 100_000 });

    await server.restart(async () => vendor.heal());
    expect(await admin.get('/api/sentinelone/status')).toMatchObject({ running: false, last_error: null });
    expect(await lastSuccessAfter(0)).toBe(clock.now().toISOString());
  });
});

test('a display text is shown to anyone signed in, with its link', async () => {
  await admin.patch('/api/sentinelone/configuration/text', { textConfig: '<b>Patch day</b> is Tuesday' });
  await admin.patch(GENERAL, { externalWebsiteUrl: 'https://console.example/' });
  expect((await (await server.userOf('')).get('/dashboard/notices')).notices).toEqual([
    { source: 'sentinelOne', text: '<b>Patch day</b> is Tuesday', url: 'https://console.example/' },
  ]);
  expect((await admin.send('PATCH', GENERAL, { externalWebsiteUrl: 'javascript:alert(1)' })).status).toBe(
    400,
  );
});
