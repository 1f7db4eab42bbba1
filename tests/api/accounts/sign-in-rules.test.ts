import { createHash } from 'node:crypto';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { issueAdminLink } from '#server/accounts/sign-in/admin-link.ts';
import { readUser } from '#server/accounts/users/queries.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { browse, startIdentityProvider } from '#tests/support/identity-provider.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const provider = await startIdentityProvider();
const server = await startTestServer({ env: provider.env });
provider.register(server.url);
afterAll(() => provider.stop());

const { clock, nobody, services } = server;
const script = server.clientWith((await server.admin.post('/account/tokens', { name: 'Script' })).token);

/** As after a restart with these settings, until the current test ends. */
function useRules(env: object) {
  const apply = (given) =>
    void Object.assign(services.settings.signIn, readSettings({ ...provider.env, ...given }).signIn);
  apply(env);
  onTestFinished(() => apply({}));
}

const statusOf = async (client) => (await client.send('GET', '/users/me')).status;

let usersMade = 0;
async function newUser(fields = {}) {
  const email = `person${++usersMade}@example.com`;
  return (await script.post('/users', { firstname: 'Pat', lastname: 'Person', email, ...fields })).user;
}

async function verifyCode(email: string, fields = {}) {
  await nobody.post('/sign/code', { email });
  return nobody.send('POST', '/sign/verify', { email, code: server.shownCodes.get(email), ...fields });
}
const byCode = async ({ email }) => server.clientWith((await verifyCode(email)).body.token);

async function bySignOn({ email }) {
  provider.next = { sub: email, email, email_verified: true };
  const challenge = createHash('sha256').update('verifier').digest('base64url');
  const { link } = await browse((await nobody.post('/sign/sso', { state: 'app', challenge })).url);
  const code = new URL(link).searchParams.get('sso');
  return server.clientWith((await nobody.post('/sign/sso/exchange', { code, verifier: 'verifier' })).token);
}

test('every rule is off until it is set, and those who read settings see which are on', async () => {
  expect(await script.get('/sign-in-rules')).toMatchObject({
    sso_only: false,
    idle_minutes: null,
    session_hours: 720,
    tokens_need_session: false,
  });
  useRules({
    POSTURE_SSO_ONLY: 'true',
    POSTURE_SESSION_IDLE_MINUTES: '15',
    POSTURE_SESSION_HOURS: '8',
    POSTURE_TOKENS_NEED_SESSION: 'true',
  });
  expect(await script.get('/sign-in-rules')).toMatchObject({
    sso_only: true,
    idle_minutes: 15,
    session_hours: 8,
    tokens_need_session: true,
  });
});

describe('single sign-on only', () => {
  test('sends no code, takes none that was sent before, and ends the sessions that a code may have begun', async () => {
    const user = await newUser();
    const { email } = user;
    const [coded, signedOn] = [await byCode(user), await bySignOn(user)];
    const ofUnknownOrigin = await server.clientFor(user.pid);
    await nobody.post('/sign/code', { email });
    const code = server.shownCodes.get(email);
    server.shownCodes.clear();

    useRules({ POSTURE_SSO_ONLY: 'true' });
    for (const path of ['/sign/code', '/sign/verify']) {
      expect(await nobody.send('POST', path, { email, code })).toMatchObject({
        status: 403,
        body: { code: 'sso_only' },
      });
    }
    expect(server.shownCodes.size).toBe(0);
    expect(await Promise.all([coded, ofUnknownOrigin, signedOn, script].map(statusOf))).toEqual([
      401, 401, 200, 200,
    ]);
    expect((await signedOn.get('/account/tokens')).tokens).toMatchObject([{ is_current: true }]);
    expect(await statusOf(await bySignOn(await newUser())), 'a first link needs no code').toBe(200);
  });

  test("lets in by the admin command's link once and for 15 minutes, and logs each step", async () => {
    useRules({ POSTURE_SSO_ONLY: 'true' });
    const user = await readUser(services.db, (await newUser({ role: 'admin' })).pid);
    async function newCode() {
      const link = await services.db.transaction().execute((trx) => issueAdminLink(services, trx, user));
      return new URL(link).hash.slice(1);
    }
    const redeem = (code: string) => nobody.send('POST', '/sign/admin', { code });

    const late = await newCode();
    clock.advance({ minutes: 15 });
    expect((await redeem(late)).body.code).toBe('admin_link_invalid');
    expect((await redeem(script.token)).body.code).toBe('admin_link_invalid');

    const code = await newCode();
    const [cookie] = (await redeem(code)).headers.getSetCookie()[0].split(';');
    expect((await nobody.send('GET', '/users/me', undefined, { cookie })).body.user.email).toBe(user.email);
    expect((await redeem(code)).status).toBe(401);
    expect((await script.get('/audit?kind=sign-in&limit=3')).entries).toMatchObject([
      { action: 'sign-in-refused', after: { by: '/v1/sign/admin' } },
      { action: 'signed-in', actor: user.email, after: { by: '/v1/sign/admin' } },
      { action: 'admin-link-made', via: 'command', subject: user.email },
    ]);
  });
});

describe('an idle timeout', () => {
  const IDLE = { POSTURE_SESSION_IDLE_MINUTES: '10' };

  test('is not put off by reads, ends for good, and spares API tokens', async () => {
    useRules(IDLE);
    const session = await byCode(await newUser());
    for (const seconds_left of [420, 240, 60]) {
      clock.advance({ minutes: 3 });
      await session.get('/alerts');
      expect(await session.get('/account/session')).toMatchObject({ seconds_left, ends_by: 'idleness' });
    }
    clock.advance({ minutes: 1 });
    expect((await session.send('POST', '/account/session/activity')).body.code).toBe('not_signed_in');
    expect([await statusOf(session), await statusOf(script)]).toEqual([401, 200]);
  });

  test('restarts at a report of activity or a change, though not twice within seconds', async () => {
    useRules(IDLE);
    const session = await byCode(await newUser());
    clock.advance({ minutes: 9 });
    expect((await session.post('/account/session/activity')).seconds_left).toBe(600);
    clock.advance({ minutes: 0.1 });
    expect((await session.post('/account/session/activity')).seconds_left).toBe(594);
    clock.advance({ minutes: 9 });
    await session.patch('/users/me', { lastname: 'Busy' });
    expect((await session.get('/account/session')).seconds_left).toBe(600);
  });

  test("is not got round by the provider's own session", async () => {
    useRules(IDLE);
    const { email } = await newUser();
    provider.next = { sub: email, email, email_verified: true };
    const start = `${server.url}/sso/start?aside=true`;
    const { jar, html } = await browse(start);
    expect(html).toContain('You are signed in');

    // The provider goes by the real clock.
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 9 * 60_000 });
    onTestFinished(() => void vi.useRealTimers());
    useRules({ POSTURE_SESSION_IDLE_MINUTES: '5' });
    const { url } = await browse(start, { jar, stopAt: /^\/auth/ });
    url.searchParams.set('max_age', '3600');
    expect((await browse(url.href, { jar })).html).toContain('did not ask who you are');
    provider.next = null;
    expect((await browse(start, { jar })).html).toContain('did not allow the sign-in');
  });
});

test('a shorter life holds for the cookie, and for a busy session that is older than the rule', async () => {
  const user = await newUser();
  const session = await byCode(user);
  useRules({ POSTURE_SESSION_HOURS: '8' });
  expect((await verifyCode(user.email, { cookie: true })).headers.get('set-cookie')).toContain(
    'Max-Age=28800;',
  );
  const end = new Date(clock.now().getTime() + 8 * 3_600_000).toISOString();
  expect((await session.get('/account/tokens')).tokens).toMatchObject([
    { expires_at: end },
    { expires_at: end },
  ]);

  clock.advance({ hours: 7, minutes: 59 });
  expect(await session.post('/account/session/activity')).toMatchObject({ seconds_left: 60, ends_by: 'age' });
  clock.advance({ minutes: 1 });
  expect([await statusOf(session), await statusOf(script)]).toEqual([401, 200]);

  await server.runJob('forget-expired-sign-ins');
  useRules({});
  expect([await statusOf(session), await statusOf(script)], 'once the rule is lifted').toEqual([401, 200]);
});

test('only a session makes tokens or gives access, where that is the rule', async () => {
  const [{ pid }, owner] = [await newUser(), await newUser({ role: 'admin' })];
  expect((await script.send('POST', '/account/tokens', { name: 'Child' })).status).toBe(200);
  useRules({ POSTURE_TOKENS_NEED_SESSION: 'true' });
  const email = 'holder@example.com';
  const path = `/users/${pid}`;
  async function expectRefused(...call: Parameters<typeof script.send>) {
    expect(await script.send(...call), call[1]).toMatchObject({
      status: 403,
      body: { code: 'session_needed' },
    });
  }

  for (const limit of [{}, { read_only: true }, { push_source: 1 }])
    await expectRefused('POST', '/account/tokens', { name: 'Child', ...limit });
  await expectRefused('POST', '/users', { firstname: 'Pat', lastname: 'Holder', email });
  await expectRefused('POST', '/users/import', Buffer.from(`email\n${email}`));
  for (const change of [{ email }, { role: 'admin' }, { email, is_active: false }, { is_active: true }])
    await expectRefused('PUT', path, change);
  await expectRefused('DELETE', `${path}/sign-on`);
  await script.put(path, { is_active: false, expected: { is_active: true } });
  await script.delete(path);
  await expectRefused('POST', `${path}/restore`);

  const session = await byCode(owner);
  await session.post(`${path}/restore`);
  expect((await session.send('POST', '/account/tokens', { name: 'Mine' })).status).toBe(200);
});
