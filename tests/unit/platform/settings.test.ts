import { expect, test } from 'vitest';
import { readSettings } from '#server/platform/settings/settings.ts';

const KEY = 'k'.repeat(32);

test('nothing needs to be set, and an empty value is as good as none', () => {
  expect(readSettings({ POSTURE_SMTP_URL: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 4580,
    smtpUrl: null,
    timeZone: 'UTC',
  });
});

test.each([
  ['POSTURE_DATABASE_URL', 'mysql://posture:hunter2@db.example/posture'],
  ['POSTURE_SECRET_KEY', 'hunter2'],
  ['POSTURE_PUBLIC_URL', 'posture.example'],
  ['POSTURE_PUBLIC_URL', 'https://posture.example/below'],
  ['POSTURE_SMTP_URL', 'http://posture:hunter2@mail.example'],
  ['POSTURE_SMTP_OAUTH_TOKEN_URL', 'http://login.example/token'],
  ['POSTURE_MAIL_FROM', 'nobody'],
  ['POSTURE_OIDC_ISSUER', 'http://login.example'],
  ['POSTURE_OIDC_AUTH_METHOD', 'hunter2'],
  ['POSTURE_OIDC_TRUST_EMAILS', 'perhaps'],
  ['POSTURE_SSO_ONLY', 'perhaps'],
  ['POSTURE_SESSION_IDLE_MINUTES', '3'],
  ['POSTURE_SESSION_IDLE_MINUTES', '15m'],
  ['POSTURE_SESSION_HOURS', '721'],
  ['POSTURE_TOKENS_NEED_SESSION', 'perhaps'],
  ['POSTURE_SYSLOG_PORT', '70000'],
  ['POSTURE_SYSLOG_ALLOW', '192.0.2.0/33'],
  ['POSTURE_TIME_ZONE', 'Mars/Olympus'],
  ['POSTURE_SUPPORT_EMAIL', 'help'],
  ['POSTURE_REVEAL_UNKNOWN_ACCOUNTS', 'perhaps'],
  ['POSTURE_MINIMUM_APP_VERSION', '3.1'],
  ['POSTURE_APP_DOWNLOAD_URL', 'http://it.example.com/app'],
  ['POSTURE_APP_DOWNLOAD_URL', 'https://it:secret@it.example.com/app'],
  ['POSTURE_TRUSTED_PROXIES', 'everyone'],
  ['POSTURE_RETENTION_DAYS', '7'],
  ['POSTURE_FINDINGS_RETENTION_MONTHS', '0'],
  ['POSTURE_LOG_LEVEL', 'loud'],
])('%s=%s fails with its name, and without its value', (name, value) => {
  const read = () => readSettings({ [name]: value });
  expect(read).toThrow(new RegExp(`^${name} must`));
  expect(read).not.toThrow(value);
});

test('single sign-on only needs a provider, except in the demo, which ignores both', () => {
  const env = { POSTURE_SSO_ONLY: 'true' };
  expect(() => readSettings(env)).toThrow('POSTURE_OIDC_ISSUER is required with POSTURE_SSO_ONLY');
  expect(readSettings(env, { demo: true }).signIn.ssoOnly).toBe(false);
});

test('a minimum version of the app needs a link', () => {
  expect(() => readSettings({ POSTURE_MINIMUM_APP_VERSION: '0.2.0' })).toThrow(
    'POSTURE_APP_DOWNLOAD_URL is required',
  );
});

test('a bad port fails with its flag', () => {
  expect(() => readSettings({}, { port: 'eighty' })).toThrow('--port must be a port number');
});

test('PostgreSQL needs the secret key, and an issuer needs a client', () => {
  expect(() => readSettings({ POSTURE_DATABASE_URL: 'postgres://db.example/posture' })).toThrow(
    'POSTURE_SECRET_KEY is required',
  );
  expect(() => readSettings({ POSTURE_OIDC_ISSUER: 'https://login.example' })).toThrow(
    'POSTURE_OIDC_CLIENT_ID is required',
  );
});

test.each([
  [{ POSTURE_SMTP_URL: '' }, 'POSTURE_SMTP_URL is required'],
  [{ POSTURE_SMTP_URL: 'smtp://mail.example' }, 'POSTURE_SMTP_URL must hold the mailbox'],
  [{ POSTURE_SMTP_URL: 'smtp://posture:hunter2@mail.example' }, 'POSTURE_SMTP_URL must hold the mailbox'],
  [{ POSTURE_SMTP_OAUTH_CLIENT_SECRET: '' }, 'POSTURE_SMTP_OAUTH_CLIENT_SECRET is required'],
])('OAuth2 for mail with %j fails: %s', (change, message) => {
  const whole = {
    POSTURE_SMTP_URL: 'smtp://posture%40example.com@mail.example',
    POSTURE_SMTP_OAUTH_TOKEN_URL: 'https://login.example/token',
    POSTURE_SMTP_OAUTH_CLIENT_ID: 'posture',
    POSTURE_SMTP_OAUTH_CLIENT_SECRET: 'hunter2',
  };
  expect(() => readSettings({ ...whole, ...change })).toThrow(message);
});

test.each([
  [{ HTTPS_PROXY: 'http://secure.example:3128', HTTP_PROXY: 'http://plain.example' }, 'secure.example:3128'],
  [{ HTTPS_PROXY: '', http_proxy: 'plain.example:8080' }, 'plain.example:8080'],
  [{ HTTPS_PROXY: 'http://secure.example', no_proxy: '*' }, undefined],
])('with %j the proxy is %s', (env, host) => {
  expect(readSettings(env).proxy?.url?.host).toBe(host);
});

test('PostgreSQL can be reached through its socket', () => {
  const url = 'postgres://posture@/posture?host=/run/postgresql';
  expect(readSettings({ POSTURE_DATABASE_URL: url, POSTURE_SECRET_KEY: KEY }).databaseUrl).toBe(url);
});

test('the demo ignores the database, mail and sign-on settings, and has a folder of its own', () => {
  const env = {
    POSTURE_DATABASE_URL: 'postgres://db.example/real',
    POSTURE_SMTP_URL: 'smtp://mail.example',
    POSTURE_OIDC_ISSUER: 'bad',
  };
  const demo = readSettings(env, { demo: true });
  expect(demo).toMatchObject({ databaseUrl: null, smtpUrl: null, oidc: null });
  expect(demo.dataDir).not.toBe(readSettings({}).dataDir);
});
