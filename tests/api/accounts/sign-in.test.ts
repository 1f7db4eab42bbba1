import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { startMailServer } from '#tests/support/mail-server.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const mail = await startMailServer();
const server = await startTestServer({
  env: { POSTURE_SMTP_URL: mail.url, POSTURE_MAIL_FROM: 'Security <security@example.com>' },
});
const { admin, nobody, clock } = server;
afterAll(() => mail.stop());

// Each test starts with its client's limits unspent.
beforeEach(() => clock.advance({ minutes: 11 }));

const newEmail = async (fields = {}) => (await server.userOf('all', fields)).user.email;
const verify = (email, code, extra = {}) => nobody.send('POST', '/sign/verify', { email, code, ...extra });
const otherThan = (code) => (code === '000000' ? '000001' : '000000');

async function askForCode(email) {
  expect(await nobody.post('/sign/code', { email })).toEqual({ success: true, sent: true });
  return /\b\d{6}\b/.exec(mail.mailsTo(email.toLowerCase()).at(-1).text)[0];
}

describe('a code', () => {
  test('is mailed, and gives a token once', async () => {
    const email = await newEmail();
    const code = await askForCode(email.toUpperCase());
    expect(mail.mailsTo(email)[0].from.value).toEqual([
      { name: 'Security', address: 'security@example.com' },
    ]);

    const { body } = await verify(email, code);
    expect((await server.clientWith(body.token).get('/users/me')).user.email).toBe(email);
    expect((await verify(email, code)).body).toMatchObject({
      success: false,
      message: 'Code is not correct or expired',
    });
  });

  test("is mailed in the user's language", async () => {
    const email = await newEmail({ language: 'fr' });
    await askForCode(email);
    expect(mail.mailsTo(email)[0].subject).toBe('Votre code de connexion Hotel Posture');
  });

  test('is mailed in the language of the last sign-in, which is not taken for a choice', async () => {
    const email = await newEmail();
    const lastSubject = () => mail.mailsTo(email).at(-1).subject;
    await nobody.post('/sign/code', { email, language: 'fr' });
    await askForCode(email);
    expect(lastSubject()).toMatch(/^Your/);

    await nobody.post('/sign/code', { email, language: 'fr' });
    const { body } = await verify(email, /\d{6}/.exec(mail.mailsTo(email).at(-1).text)[0]);
    expect((await server.clientWith(body.token).get('/users/me')).user).not.toHaveProperty('language');
    await askForCode(email);
    expect(lastSubject()).toMatch(/^Votre/);
  });

  test('gives one token to callers who race', async () => {
    const email = await newEmail();
    const code = await askForCode(email);
    const answers = await Promise.all([1, 2, 3].map(() => verify(email, code)));
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
  });

  test.each([
    [9, 200],
    [10, 401],
  ])('tried after %i minutes answers %i', async (minutes, status) => {
    const email = await newEmail();
    const code = await askForCode(email);
    clock.advance({ minutes });
    expect((await verify(email, code)).status).toBe(status);
  });

  test.each([
    [4, 200],
    [5, 401],
  ])('tried after %i wrong ones answers %i', async (wrong, status) => {
    const email = await newEmail();
    const code = await askForCode(email);
    await Promise.all(Array.from({ length: wrong }, () => verify(email, otherThan(code))));
    expect((await verify(email, code)).status).toBe(status);
  });

  test('opens no other account', async () => {
    const code = await askForCode(await newEmail());
    expect((await verify(await newEmail(), code)).status).toBe(401);
  });

  test('and the token are neither stored nor logged', async () => {
    const email = await newEmail();
    const code = await askForCode(email);
    const { db } = server.services;
    const hashes = await db.selectFrom('sign_in_codes').select('hash').execute();
    const { token } = (await verify(email, code)).body;
    const kept = JSON.stringify([
      hashes,
      await db.selectFrom('tokens').selectAll().execute(),
      server.logLines,
    ]);
    expect(kept).not.toMatch(new RegExp(`"${code}\\b`));
    expect(kept).not.toContain(token);
  });
});

describe('asking for a code', () => {
  test('answers alike for an unknown or disabled account, and mails nothing', async () => {
    for (const email of ['stranger@example.com', await newEmail({ is_active: false })]) {
      expect(await nobody.post('/sign/code', { email })).toEqual({ success: true, sent: true });
      expect(mail.mailsTo(email)).toEqual([]);
    }
  });

  test.each(['no-at-sign', 'a@b', 'a@example.com,b@example.com', 'a@example.com\r\nBcc: b@example.com'])(
    'refuses the address %j',
    async (email) => {
      const { status, body } = await nobody.send('POST', '/sign/code', { email });
      expect([status, body.message]).toEqual([400, 'email: is not a valid e-mail address']);
    },
  );

  test('is limited per address, for ten minutes', async () => {
    const email = await newEmail();
    for (let sent = 0; sent < 5; sent++) await askForCode(email);
    const refused = await nobody.send('POST', '/sign/code', { email });
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '600']);
    expect(mail.mailsTo(email)).toHaveLength(5);

    clock.advance({ minutes: 10 });
    expect((await verify(email, await askForCode(email))).status).toBe(200);
  });

  test('is limited per client, whatever it claims to forward', async () => {
    const ask = (n) =>
      nobody.send(
        'POST',
        '/sign/code',
        { email: `n${n}@example.com` },
        { 'x-forwarded-for': `192.0.2.${n}` },
      );
    const answers = await Promise.all(Array.from({ length: 61 }, (_, n) => ask(n)));
    expect(answers.filter(({ status }) => status === 429)).toHaveLength(1);
  });

  test('says so for every address while the mail server is down', async () => {
    const known = await newEmail();
    mail.state.isDown = true;
    const answers = await Promise.all(
      [known, 'unknown@example.com'].map((email) => nobody.send('POST', '/sign/code', { email })),
    );
    mail.state.isDown = false;
    expect(answers.map(({ status, body }) => [status, body.code])).toEqual([
      [503, 'mail_not_sent'],
      [503, 'mail_not_sent'],
    ]);
  });
});

describe('a session', () => {
  async function signedIn() {
    const email = await newEmail();
    return server.clientWith((await verify(email, await askForCode(email))).body.token);
  }

  test('ends at sign-out', async () => {
    const client = await signedIn();
    await client.post('/sign/out');
    expect((await client.send('GET', '/users/me')).status).toBe(401);
  });

  test('ends after 30 days', async () => {
    const client = await signedIn();
    clock.advance({ days: 29 });
    expect((await client.send('GET', '/users/me')).status).toBe(200);
    clock.advance({ days: 1 });
    expect((await client.send('GET', '/users/me')).status).toBe(401);
  });

  test('in a browser is a cookie that scripts and other sites cannot use', async () => {
    const email = await newEmail();
    const { body, headers } = await verify(email, await askForCode(email), { cookie: true });
    expect(body).toEqual({ success: true });
    expect(headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict/);

    const cookie = headers.get('set-cookie').split(';')[0];
    const rename = async (extra) =>
      (await nobody.send('PATCH', '/users/me', { firstname: 'X' }, { cookie, ...extra })).status;
    expect((await nobody.send('GET', '/users/me', undefined, { cookie })).status).toBe(200);
    expect(await rename({})).toBe(403);
    expect(await rename({ 'x-requested-with': 'fetch', origin: 'https://other.example' })).toBe(403);
    expect(await rename({ 'x-requested-with': 'fetch', origin: server.url })).toBe(200);
  });
});

describe('an API token', () => {
  test('is listed without its value, expires, and can be revoked by its owner only', async () => {
    const { token, record } = await admin.post('/account/tokens', { name: 'Nightly', expires_in_days: 2 });
    const second = await admin.post('/account/tokens', { name: 'Weekly' });
    const listed = await admin.get('/account/tokens');
    expect(listed.tokens).toContainEqual(record);
    expect(JSON.stringify(listed)).not.toContain(token);

    const other = await server.userOf('all');
    expect((await other.send('DELETE', `/account/tokens/${second.record.pid}`)).status).toBe(404);
    await admin.delete(`/account/tokens/${second.record.pid}`);
    expect((await server.clientWith(second.token).send('GET', '/users/me')).status).toBe(401);

    expect((await server.clientWith(token).send('GET', '/users')).status).toBe(200);
    clock.advance({ days: 2 });
    expect((await server.clientWith(token).send('GET', '/users')).status).toBe(401);
  });

  test('that is read-only can neither write nor make a stronger token', async () => {
    const reader = server.clientWith(
      (await admin.post('/account/tokens', { name: 'Reader', read_only: true })).token,
    );
    expect((await reader.send('GET', '/properties')).status).toBe(200);
    expect((await reader.send('POST', '/account/tokens', { name: 'Writer' })).body.code).toBe(
      'read_only_token',
    );
  });
});
