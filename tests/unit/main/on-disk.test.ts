import { mkdir, readdir, readFile, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { replaceFolder } from '#main/backups/replace-folder.ts';
import { freePath, safeFileName } from '#main/files/file-names.ts';
import { describeSaveError } from '#main/files/save-problem.ts';
import { writeAtomically } from '#main/files/write-atomically.ts';
import { readPolicy } from '#main/policy.ts';
import { loadSecretKey } from '#main/secrets/secret-key.ts';
import { TokenStore } from '#main/secrets/token-store.ts';
import { createVault } from '#server/platform/secrets/vault.ts';
import { expectPrivate } from '#tests/support/private-file.ts';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';
import { needsInstall, staleParts } from '../../../scripts/start/prepare.js';

let folder: string;
beforeEach(async () => void (folder = await temporaryFolder()));
afterEach(() => removeFolder(folder));

const inFolder = (name: string) => path.join(folder, name);

/** The Electron tests use the system's keyring. This one can be swapped for another, as when a user's is reset. */
function keyringWith(password: string) {
  const vault = createVault(password);
  return {
    seal: async (text: string) => Buffer.from(vault.seal(text, 'keyring')),
    async unseal(sealed: Buffer) {
      const result = vault.open(sealed.toString(), 'keyring');
      if (result === null) throw new Error('Sealed by another keyring');
      return { result, shouldReEncrypt: false };
    },
  };
}

describe('saving a file', () => {
  it.each([
    ['report-Hôtel Łódź.pdf', 'report-Hôtel Łódź.pdf'],
    ['../../a/b:c?.pdf', 'a-b-c-.pdf'],
    ['CON.pdf', 'CON-file.pdf'],
    ['...', 'file'],
    [`${'é'.repeat(300)}.pdf`, `${'é'.repeat(60)}.pdf`],
  ])('offers a safe name for %j', (wanted, safe) => expect(safeFileName(wanted)).toBe(safe));

  it('offers a name that is not taken', async () => {
    for (const name of ['a.pdf', 'a (2).pdf']) await writeFile(inFolder(name), '');
    expect(freePath(folder, 'a.pdf')).toBe(inFolder('a (3).pdf'));
  });

  it('leaves nothing behind when it fails', async () => {
    await mkdir(inFolder('taken'));
    await expect(writeAtomically(inFolder('taken'), 'text')).rejects.toThrow(/rename/);
    expect(await readdir(folder)).toEqual(['taken']);
  });

  it('says that the disk is full', () => {
    const { message } = describeSaveError(Object.assign(new Error(), { code: 'ENOSPC' }), inFolder('a.pdf'));
    expect(message).toContain(`no space left in ${folder}`);
  });
});

describe('tokens', () => {
  async function reopen(keyring) {
    const store = new TokenStore(inFolder('tokens'), keyring);
    await store.load();
    return store;
  }

  it('last for their own server, under the keyring that sealed them', async () => {
    await (await reopen(keyringWith('one'))).set('local', 'token');
    expect((await reopen(keyringWith('other'))).get('local')).toBeUndefined();
    const store = await reopen(keyringWith('one'));
    expect([store.get('local'), store.get('demo')]).toEqual(['token', undefined]);
  });

  it('are gone after a sign-out that overtakes the sign-in', async () => {
    const store = await reopen(keyringWith('one'));
    await Promise.all([store.set('local', 'token'), store.set('local', null)]);
    expect(await readdir(folder)).toEqual([]);
  });
});

describe('the secret key', () => {
  it('is a file for its owner alone where there is no keyring', async () => {
    const made = await loadSecretKey(folder, null);
    await expectPrivate(inFolder('secret.key'));
    expect(await loadSecretKey(folder, keyringWith('later'))).toEqual(made);
  });

  it('is never replaced when its keyring is lost, and comes back from an export', async () => {
    const made = await loadSecretKey(folder, keyringWith('one'));
    expect(await readFile(inFolder('secret.key.sealed'), 'utf8')).not.toContain(made.key);

    for (const keyring of [null, keyringWith('other')]) {
      expect(await loadSecretKey(folder, keyring)).toMatchObject({ problem: { code: 'secret_key_sealed' } });
    }
    expect(await loadSecretKey(folder, keyringWith('one'))).toEqual(made);
    await writeFile(inFolder('secret.key'), `${made.key}\n`);
    expect(await loadSecretKey(folder, null)).toEqual(made);
  });
});

describe('npm start', () => {
  async function write(name: string, content = '', changedAt = 0) {
    await mkdir(path.dirname(inFolder(name)), { recursive: true });
    await writeFile(inFolder(name), content);
    for (const entry of [name, path.dirname(name)]) await utimes(inFolder(entry), changedAt, changedAt);
  }

  it('builds what is missing or older than its sources', async () => {
    await write('contract/call.ts', '', 10);
    for (const built of ['server/cli.cjs', 'renderer/index.html', 'main/index.cjs'])
      await write(`dist/${built}`, '', 20);
    expect(staleParts(folder)).toEqual(['preload']);
    await write('main/index.ts', '', 30);
    expect(staleParts(folder)).toEqual(['main', 'preload']);
    await write('contract/call.ts', '', 30);
    expect(staleParts(folder)).toEqual(['server', 'renderer', 'main', 'preload']);
  });

  it('installs when the lock file names a package that is not there', async () => {
    const lock = (version: string, more = {}) =>
      JSON.stringify({ packages: { 'node_modules/a': { version }, ...more } });
    await write(
      'package-lock.json',
      lock('2.0.0', { '': {}, 'node_modules/b': { version: '1', optional: true } }),
    );
    expect(needsInstall(folder)).toBe(true);
    await write('node_modules/.package-lock.json', lock('1.0.0'));
    expect(needsInstall(folder)).toBe(true);
    await write('node_modules/.package-lock.json', lock('2.0.0'));
    expect(needsInstall(folder)).toBe(false);
  });
});

describe('the machine-wide policy', () => {
  const policyOf = async (content: string | Buffer) => {
    await writeFile(inFolder('policy.json'), content);
    return readPolicy([inFolder('missing.json'), inFolder('policy.json')]);
  };

  it.each(['utf8', 'utf16le'] as const)(
    'presets an address, in %s as Windows writes it',
    async (encoding) => {
      expect(
        await policyOf(Buffer.from('\ufeff{"serverAddress": "posture.example.com/v1/"}', encoding)),
      ).toEqual({
        way: { mode: 'team', address: 'https://posture.example.com' },
        isLocked: false,
      });
    },
  );

  it.each(['https://files.example.com/v1/?key=1', 'http://127.0.0.1:8080/'])(
    'may name only a feed, such as %s',
    async (updateFeed) => {
      expect(await policyOf(JSON.stringify({ updateFeed }))).toEqual({ isLocked: false, updateFeed });
    },
  );

  it('is the first file that exists, or none', async () => {
    const files = [inFolder('first.json'), inFolder('second.json')];
    expect(await readPolicy(files)).toBeNull();
    await writeFile(files[0], '{"serverAddress": "first.example", "locked": true}');
    await writeFile(files[1], '{"serverAddress": "second.example"}');
    expect(await readPolicy(files)).toMatchObject({
      way: { address: 'https://first.example' },
      isLocked: true,
    });
  });

  it.each([
    ['', 'JSON'],
    ['{"locked": true}', 'serverAddress'],
    ['{"serverAddress": "posture.example.com", "lock": true}', '"lock"'],
    ['{"serverAddress": "http://posture.example.com"}', 'https'],
    ['{"updateFeed": "http://files.example.com"}', 'updateFeed.*https'],
    ['{"updateFeed": "file:///srv/updates"}', 'updateFeed.*https'],
    ['{"updateFeed": "https://it:secret@files.example.com"}', 'updateFeed.*password'],
    ['{"updateFeed": ""}', 'updateFeed'],
  ])('refuses %j, naming the file and the fault', async (content, fault) => {
    await expect(policyOf(content)).rejects.toThrow(new RegExp(`policy\\.json.*${fault}`, 's'));
  });
});

it('a data folder is put back when the restored one cannot take its place', async () => {
  await mkdir(inFolder('data/database'), { recursive: true });
  await expect(replaceFolder(inFolder('data'), inFolder('missing'), new Date())).rejects.toThrow('ENOENT');
  expect(await readdir(folder, { recursive: true })).toEqual(['data', path.join('data', 'database')]);
});
