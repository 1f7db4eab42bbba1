import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Database } from '#server/platform/database/database.ts';
import { findInstallation } from '#server/platform/database/installation.ts';
import { flushFolder } from '#server/platform/disk/folders.ts';
import { writeWhole } from '#server/platform/disk/write-whole.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { createVault } from './vault.ts';

export const keyFileIn = (dataDir: string) => path.join(dataDir, 'secret.key');
const nextFileIn = (dataDir: string) => `${keyFileIn(dataDir)}.next`;

const readKey = async (file: string) => (existsSync(file) ? (await readFile(file, 'utf8')).trim() : null);

const writeKey = (file: string, key: string) =>
  writeWhole(file, (draft) => writeFile(draft, `${key}\n`, { mode: 0o600 }));

export const randomKey = () => randomBytes(32).toString('hex');

export const readKeyFile = (dataDir: string) => readKey(keyFileIn(dataDir));

/** Whether the desktop app has put a key for this folder in the keyring, where only the app can change it. */
export const hasKeyInKeyring = (dataDir: string) => existsSync(`${keyFileIn(dataDir)}.sealed`);

/** The key in the data folder. It is created only for a new database, since it could not decrypt an old one. */
export async function readOrCreateKeyFile(dataDir: string, isNewDatabase: boolean): Promise<string> {
  const file = keyFileIn(dataDir);
  const existing = await readKey(file);
  if (existing) return existing;
  if (!isNewDatabase) throw new Failure('secret_key_missing', { file });

  const key = randomKey();
  await writeKey(file, key);
  return key;
}

/** Puts a new key on disk before the database comes to depend on it. */
export const stageNextKey = (dataDir: string, key: string) => writeKey(nextFileIn(dataDir), key);

/**
 * Makes the staged key the folder's key if the database has switched to it, and drops it otherwise. Null unless it
 * did switch. The former key is kept, since earlier backups need it. Any step may be cut short and repeated.
 */
export async function settleNextKey(db: Database, dataDir: string) {
  const nextFile = nextFileIn(dataDir);
  const key = await readKey(nextFile);
  if (key === null) return null;
  if (createVault(key).keyCheck !== (await findInstallation(db))?.key_check) {
    await rm(nextFile);
    return null;
  }

  const stagedAt = (await stat(nextFile)).mtime.toISOString().replaceAll(':', '');
  const formerFile = `${keyFileIn(dataDir)}.until-${stagedAt}`;
  const former = await readKeyFile(dataDir);
  if (former) await writeKey(formerFile, former);
  await rename(nextFile, keyFileIn(dataDir));
  await flushFolder(dataDir);
  return { key, formerFile };
}
