import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { Outcome } from '#contract/bridge.ts';
import { describeSaveError } from '../files/save-problem.ts';
import { OWNER_ONLY, readIfPresent, writeAtomically } from '../files/write-atomically.ts';
import { failed } from '../problems.ts';
import type { Keyring } from './keyring.ts';

export const SECRET_KEY_FILE = 'secret.key';
const SEALED_KEY_FILE = 'secret.key.sealed';

export async function storeSecretKey(folder: string, key: string, keyring: Keyring | null): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (keyring) await writeAtomically(path.join(folder, SEALED_KEY_FILE), await keyring.seal(key), OWNER_ONLY);
  else await writeAtomically(path.join(folder, SECRET_KEY_FILE), `${key}\n`, OWNER_ONLY);
}

/**
 * The key with which the local server encrypts vendor secrets, made at the first start. A plain key file takes
 * precedence, which is how an exported key is restored.
 */
export async function loadSecretKey(
  folder: string,
  keyring: Keyring | null,
): Promise<Outcome<{ key: string }>> {
  const plainFile = path.join(folder, SECRET_KEY_FILE);
  const sealedFile = path.join(folder, SEALED_KEY_FILE);
  try {
    const plain = await readIfPresent(plainFile);
    if (plain) return { ok: true, key: plain.toString().trim() };

    const sealed = await readIfPresent(sealedFile);
    if (sealed) {
      // A new key would make every stored secret unreadable, so one that cannot be opened stops the start.
      const opened = await keyring?.unseal(sealed).catch(() => null);
      if (!keyring || !opened) return failed('secret_key_sealed', { file: plainFile });
      if (opened.shouldReEncrypt)
        await writeAtomically(sealedFile, await keyring.seal(opened.result), OWNER_ONLY);
      return { ok: true, key: opened.result };
    }

    const key = randomBytes(32).toString('hex');
    await storeSecretKey(folder, key, keyring);
    return { ok: true, key };
  } catch (error) {
    return { ok: false, problem: describeSaveError(error, plainFile) };
  }
}
