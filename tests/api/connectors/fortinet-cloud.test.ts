import { afterAll, expect, test } from 'vitest';
import { requestDueSyncs } from '#server/engine/sources/schedule.ts';
import { startFortiCloud } from '#server/host/simulators/fortinet/cloud.ts';
import { firewallSteps, named } from '#tests/support/firewall-steps.ts';
import { logFile } from '#tests/support/fortinet.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const { line, upload, sitesOf, everything } = firewallSteps(server);

const firewalls = Array.from({ length: 45 }, (_, index) => named(`Cloud-${index + 10}`));
const world = { apiUser: 'API-USER', password: 'simulated-password', firewalls };
const cloud = await startFortiCloud(world, clock.now);
afterAll(() => cloud.stop());

const save = (settings) => admin.patch('/api/fortinet/configuration/general', settings);
const tryOut = (settings) => admin.post('/api/fortinet/test', settings);
const signIns = () => cloud.requests.filter(({ path }) => path.includes('/oauth/')).length;

test('FortiGate Cloud gives every firewall, page by page, on one sign-in', async () => {
  await upload(logFile(line({ name: 'Cloud-10' }, 'error')));
  const [known] = await sitesOf('Cloud-10');
  firewalls[1].isOnline = false;
  await save({ ...cloud.settings, apiUrl: cloud.url, authUrl: cloud.settings.authUrl.slice(0, -1) });

  expect(await tryOut()).toMatchObject({ success: true });
  expect(await admin.sync('fortinet')).toMatchObject({ last_error: null, warnings: [] });
  const sites = await sitesOf('Cloud');
  expect(sites).toHaveLength(45);
  expect(sites.slice(0, 2)).toMatchObject([
    known,
    { name: 'Cloud-11', is_health: false, last_arrival_at: null },
  ]);
  expect(signIns()).toBe(1);
});

test('a sync drops a firewall that is gone unless it logs, and passes over an odd one', async () => {
  world.firewalls = firewalls.slice(3);
  world.oddDevices = [{ sn: 'SN-Cloud-12', name: 12 }];
  const { warnings } = await admin.sync('fortinet');
  expect(warnings).toMatchObject([{ values: { device: 'SN-Cloud-12', field: 'name' } }]);
  expect((await sitesOf('Cloud')).slice(0, 2)).toMatchObject([{ name: 'Cloud-10' }, { name: 'Cloud-12' }]);

  await upload(logFile(line(firewalls[1], 'notice')));
  expect(await sitesOf('Cloud-11')).toHaveLength(1);
});

test.each([
  ['html', 'vendor_html_answer'],
  ['cut', 'vendor_connection_cut'],
  ['hang', 'vendor_timeout'],
  [{ body: { result: 'ok' } }, 'vendor_unexpected_answer'],
  [{ body: [] }, 'fortinet_list_cut_short'],
])('a sync fails on %j half-way, and changes nothing', async (fault, code) => {
  const before = await everything();
  world.firewalls = [named('Unseen'), ...firewalls];
  if (fault === 'hang') server.shortenVendorTimeout();
  cloud.fail(fault, { on: ({ query }) => query.get('offset') === '20' });
  expect(await admin.sync('fortinet')).toMatchObject({ last_problem: { code }, paused: false });
  expect(await everything()).toEqual(before);
  cloud.heal();
});

test('Test tells a user without rights, and a wrong client id, from a wrong password', async () => {
  expect(await tryOut({ authClientId: 'other' })).toMatchObject({ code: 'fortinet_client_refused' });
  world.isAdmin = false;
  expect(await tryOut()).toMatchObject({ success: false, code: 'fortinet_not_admin' });
  world.isAdmin = true;
});

test('the schedule never repeats a sign-in, and waits for a new password once one is refused', async () => {
  const anHourLater = async () => {
    clock.advance({ hours: 1 });
    await requestDueSyncs(server.services);
    return admin.waitForSync('fortinet');
  };
  const before = signIns();
  cloud.fail('server-error', { on: '/token/', times: 1 });
  expect(await anHourLater()).toMatchObject({
    last_problem: { code: 'vendor_server_error' },
    paused: false,
  });

  world.password = 'changed-password';
  expect(await anHourLater()).toMatchObject({
    last_problem: { code: 'fortinet_password_refused' },
    paused: true,
  });
  await save({ externalWebsiteUrl: 'https://firewalls.example.com' });
  await anHourLater();
  expect(signIns()).toBe(before + 2);

  await save({ apiKeyPassword: world.password });
  expect(await anHourLater()).toMatchObject({ last_error: null, paused: false });
  expect(server.logLines.join('')).not.toMatch(/simulated-password|changed-password/);
});

test('a firewall that is known only from its logs stops passing for healthy 48 hours after the last', async () => {
  await upload(
    logFile(line(named('Logging'), 'notice', { days: 1.9 }), line(named('Quiet'), 'notice', { days: 2.1 })),
  );
  expect(await sitesOf('Logging')).toMatchObject([{ is_silent: false }]);
  expect(await sitesOf('Quiet')).toMatchObject([{ is_silent: true }]);

  const { sites } = await admin.get('/api/sites?type=fortinet&sort=-is_health');
  expect(sites.findLastIndex((site) => site.is_health && !site.is_silent)).toBeLessThan(
    sites.findIndex((site) => site.is_silent),
  );
});
