import { expect, test } from 'vitest';
import { startTestServer } from '#tests/support/test-server.ts';
import { appAgent, CHROME_AGENT } from '#tests/support/user-agents.ts';

const LINK = 'https://it.example.com/app?for=all&now';
const server = await startTestServer({
  env: { POSTURE_MINIMUM_APP_VERSION: '0.10.0', POSTURE_APP_DOWNLOAD_URL: LINK },
});
const { admin, clock } = server;
await admin.createHotel('NORTH');
await admin.createHotel('SOUTH');

const RELEASED = { 'user-agent': appAgent('0.1.0') };
const app = (version: string, computer: string) => ({
  'user-agent': appAgent(version),
  'x-app-version': version,
  'x-app-computer': computer,
});
const callFrom = (client, headers, path = '/users/me') => client.send('GET', path, undefined, headers);
const browse = ({ token }) =>
  callFrom(server.nobody, {
    'user-agent': CHROME_AGENT,
    cookie: `posture_session_${new URL(server.url).port}=${token}`,
  });
const devicesOf = async ({ user }) =>
  (await admin.get(`/devices?search=${user.email}&sort=app_version`)).devices;

test('an app below the minimum is refused with the link, but still hears of urgent findings', async () => {
  expect((await admin.get('/meta')).minimum_app).toEqual({ version: '0.10.0', download_url: LINK });
  const person = await server.userOf('NORTH');
  expect(await callFrom(person, RELEASED)).toMatchObject({
    status: 403,
    body: {
      code: 'app_too_old',
      message: `This app is version 0.1.0, and the server needs 0.10.0 or later. Download it from ${LINK}`,
      values: { version: '0.1.0', minimum: '0.10.0', url: LINK },
    },
  });
  await person.patch('/users/me', { language: 'fr' });
  expect((await callFrom(person, RELEASED)).body.message).toContain(`Téléchargez-la sur ${LINK}`);

  expect((await callFrom(person, app('0.9.0', 'PC'))).status).toBe(403);
  expect((await callFrom(person, app('0.10.0', 'PC'))).status).toBe(200);
  for (const path of ['/meta', '/alerts', '/attention/urgent']) {
    expect((await callFrom(person, RELEASED, path)).status, path).toBe(200);
  }
  expect((await person.send('POST', '/sign/out', undefined, RELEASED)).status).toBe(200);
});

test('browsers and scripts are never refused, and a script is no device', async () => {
  const person = await server.userOf('NORTH');
  const { token } = await person.post('/account/tokens', { name: 'Script', expires_in_days: 1 });
  expect((await callFrom(server.clientWith(token), RELEASED)).status).toBe(200);
  expect((await callFrom(person, { 'x-app-version': '0.0.1' })).status).toBe(200);
  expect(await devicesOf(person)).toEqual([]);

  expect((await browse(person)).status).toBe(200);
  expect(await devicesOf(person)).toMatchObject([
    { browser: 'Chrome', system: 'Windows', app_version: null, is_below_minimum: null },
  ]);
});

test('a device is written once in five minutes, and at once after an update', async () => {
  const person = await server.userOf('NORTH');
  await callFrom(person, RELEASED);
  const [first] = await devicesOf(person);
  expect(first).toMatchObject({ browser: null, app_version: '0.1.0', is_below_minimum: true });

  clock.advance({ minutes: 4 });
  await callFrom(person, RELEASED);
  expect(await devicesOf(person)).toEqual([first]);
  clock.advance({ minutes: 1 });
  await callFrom(person, RELEASED);
  expect(await devicesOf(person)).toEqual([{ ...first, last_seen_at: clock.now().toISOString() }]);

  await callFrom(person, app('0.10.0', 'DESK'));
  expect(await devicesOf(person)).toMatchObject([{ computer: 'DESK', is_below_minimum: false }]);
});

test('a computer is listed once, and an updated one does not hide another', async () => {
  const old = await server.userOf('NORTH');
  const signInAtDesk = async () => callFrom(await server.clientFor(old.user.pid), app('0.10.0', 'DESK'));
  const versions = async () => (await devicesOf(old)).map(({ app_version }) => app_version);
  await callFrom(old, RELEASED);
  await signInAtDesk();
  await signInAtDesk();
  expect(await versions()).toEqual(['0.1.0', '0.10.0']);

  await old.post('/sign/out');
  expect(await versions()).toEqual(['0.1.0', '0.10.0']);
  await signInAtDesk();
  expect(await versions()).toEqual(['0.10.0']);
});

test("the list is within the caller's rights, searched by what it shows, and lets go of old devices", async () => {
  const south = await server.userOf('SOUTH', { firstname: 'Zoé', lastname: 'Sud' });
  await callFrom(south, app('0.9.0', 'SOUTH-PC'));
  const regional = await server.userOf('SOUTH', { role: 'regional_admin' });
  for (const search of ['', 'zoe sud', 'south-pc', 'below the minimum']) {
    expect(await regional.get(`/devices?limit=1&search=${search}`), search).toMatchObject({
      total: 1,
      devices: [{ user: { name: 'Zoé Sud' } }],
    });
  }
  expect((await regional.get('/devices?search=firefox')).total).toBe(0);

  await admin.delete(`/users/${south.user.pid}`);
  expect(await devicesOf(south)).toEqual([]);

  const recent = await server.userOf('NORTH');
  await callFrom(recent, RELEASED);
  for (const [days, kept] of [
    [89, 1],
    [1, 1],
    [1, 0],
  ]) {
    clock.advance({ days });
    await server.runJob('forget-devices');
    expect(await devicesOf(recent)).toHaveLength(kept);
  }
});
