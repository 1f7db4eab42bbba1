import type { Needs } from '#server/engine/services.ts';
import { modulesFor } from '#server/host/modules.ts';
import { findInstallation } from '#server/platform/database/installation.ts';
import { appliedMigrations, needsUpgrade } from '#server/platform/database/migrate.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import {
  hasKeyInKeyring,
  keyFileIn,
  randomKey,
  readKeyFile,
  settleNextKey,
  stageNextKey,
} from '#server/platform/secrets/key-file.ts';
import { createVault } from '#server/platform/secrets/vault.ts';
import { switchKey, type Switched } from './switch-key.ts';

/** `formerFile` holds the old key, if the key is the data folder's. */
export type Rotation =
  | (Switched & { kind: 'rotated'; formerFile?: string })
  | { kind: 'finished'; formerFile: string }
  | { kind: 'done-before' };

type RotationNeeds = Needs<'db' | 'clock' | 'settings'>;

async function readKeyCheck({ db }: RotationNeeds) {
  if (await needsUpgrade(db)) throw new Failure('rotation_needs_upgrade');
  const installation = (await appliedMigrations(db)).length > 0 && (await findInstallation(db));
  if (!installation) throw new Failure('nothing_to_rotate');
  return installation.key_check;
}

/** Replaces the secret key. Cut short at any point, it leaves the old key in force, or the new one for certain. */
export async function rotateKey(services: RotationNeeds): Promise<Rotation> {
  const { db, settings } = services;
  const { dataDir, secretKey, newSecretKey } = settings;
  const isEmbedded = settings.databaseUrl === null;
  const keyCheck = await readKeyCheck(services);
  const isInForce = (key: string | null) => key !== null && createVault(key).keyCheck === keyCheck;

  const interrupted = isEmbedded && (await settleNextKey(db, dataDir));
  if (interrupted) return { kind: 'finished', formerFile: interrupted.formerFile };

  // The file changes even if the environment gives the same key, since the next start may rely on it.
  const fileKey = isEmbedded ? await readKeyFile(dataDir) : null;
  const isInFile = isInForce(fileKey);
  if (isEmbedded && !isInFile && hasKeyInKeyring(dataDir)) {
    throw new Failure('rotation_of_keyring', { file: keyFileIn(dataDir) });
  }

  const oldKey = secretKey ?? fileKey;
  if (oldKey === null) throw new Failure('secret_key_missing', { file: keyFileIn(dataDir) });
  if (secretKey !== null && newSecretKey === null) throw new Failure('rotation_needs_new_key');
  if (secretKey !== null && newSecretKey === secretKey) throw new Failure('rotation_to_same_key');
  if (isInForce(newSecretKey)) return { kind: 'done-before' };
  if (!isInForce(oldKey)) throw new Failure('rotation_wrong_key');

  const newKey = newSecretKey ?? randomKey();
  const connectors = modulesFor(settings).flatMap((module) => module.connector ?? []);
  if (isInFile) await stageNextKey(dataDir, newKey);
  const switched = await switchKey({ ...services, connectors }, createVault(oldKey), createVault(newKey));
  const settled = isInFile ? await settleNextKey(db, dataDir) : null;
  return { kind: 'rotated', ...switched, formerFile: settled?.formerFile };
}
