import { readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { expectPrivate } from '#tests/support/private-file.ts';
import { createAdmin, runCommand, serve } from '#tests/support/server-process.ts';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';

const parent = await temporaryFolder();
const dataDir = path.join(parent, 'new folder');
const keyFile = path.join(dataDir, 'secret.key');
const token = await createAdmin('First@Example.com', dataDir);
afterAll(() => removeFolder(parent));

async function startServing(env = {}) {
  const server = await serve(['--data', dataDir], env);
  onTestFinished(() => server.stop());
  return { ...server, admin: server.clientWith(token) };
}

test('admin makes a private key file, and an admin who can use the token or sign in by a shown code', async () => {
  await expectPrivate(keyFile);

  const server = await startServing();
  expect((await server.admin.get('/users/me')).user).toMatchObject({
    email: 'first@example.com',
    is_admin: true,
  });
  expect((await server.clientWith(await server.signIn('first@example.com')).get('/users')).total).toBe(1);

  const page = await fetch(`${server.url}/properties/edit/7`);
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self';");
  expect(await page.text()).toContain('<div id="root">');

  expect(await server.stop()).toBe(0);
  expect(
    server.printed.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toContain('Stopped');
});

test("a held database is refused to other commands, and a killed server's lock is taken over", async () => {
  const first = await startServing();
  const { user } = await first.admin.post('/users', {
    firstname: 'B',
    lastname: 'B',
    email: 'b@example.com',
    is_active: false,
  });
  for (const command of [
    ['admin', 'b@example.com'],
    ['serve', '--port', '0'],
  ]) {
    expect(await runCommand([...command, '--data', dataDir])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('Stop it first'),
    });
  }

  await first.stop('SIGKILL');
  // With codes off and a provider that is down, the command's link is the only way to the screens.
  const ssoOnly = {
    POSTURE_SSO_ONLY: 'true',
    POSTURE_OIDC_ISSUER: first.url,
    POSTURE_OIDC_CLIENT_ID: 'posture',
  };
  const { stdout } = await runCommand(['admin', 'b@example.com', '--data', dataDir], ssoOnly);
  const [, link, , reEnabled] = stdout.split('\n');
  const second = await startServing(ssoOnly);
  const entered = await second.nobody.send('POST', '/sign/admin', { code: new URL(link).hash.slice(1) });
  expect(entered.headers.get('set-cookie')).toMatch(/^posture_session/);
  expect((await second.clientWith(reEnabled).get('/users/me')).user).toMatchObject({
    pid: user.pid,
    is_admin: true,
    firstname: 'B',
  });
});

test('rotate-key replaces the key file, keeps the old key, and prints neither', async () => {
  const old = await readFile(keyFile, 'utf8');
  const { exitCode, stdout, stderr } = await runCommand(['rotate-key', '--data', dataDir]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  expect(await readFile(/old one in (.+)\./.exec(stdout)[1], 'utf8')).toBe(old);
  expect(await readFile(keyFile, 'utf8')).not.toBe(old);
  expect(stdout).not.toMatch(/[\da-f]{64}/);
});

test.each([
  [['admin', 'not-an-address'], {}, 1, 'is not a valid e-mail address'],
  [['admin'], {}, 2, '"admin" takes one EMAIL.'],
  [['admin', 'a@example.com', '--port', '1'], {}, 2, '"admin" does not take --port.'],
  [['serv'], {}, 2, 'There is no command "serv".'],
  [['serve'], { POSTURE_TIME_ZONE: 'Paris' }, 1, 'POSTURE_TIME_ZONE must be'],
])('%j with %j fails, and says why', async (args, env, exitCode, reason) => {
  expect(await runCommand([...args, '--data', dataDir], env)).toEqual({
    exitCode,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
});

test('a lost key file is reported, not replaced', async () => {
  await rm(keyFile);
  expect((await runCommand(['serve', '--port', '0', '--data', dataDir])).stderr).toContain(
    'needs its secret key',
  );
  await expect(stat(keyFile)).rejects.toThrow('ENOENT');
});
