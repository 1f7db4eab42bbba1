import { safeStorage } from 'electron';

export interface Keyring {
  seal(text: string): Promise<Buffer>;
  unseal(sealed: Buffer): Promise<{ result: string; shouldReEncrypt: boolean }>;
}

/** On Linux, Chromium marks with this prefix what it encrypted under its built-in, public key. */
const PUBLIC_KEY_PREFIX = 'v10';

/** The system's keyring, or null if there is none that keeps a secret. */
export async function findKeyring(): Promise<Keyring | null> {
  const keyring: Keyring = {
    seal: (text) => safeStorage.encryptStringAsync(text),
    unseal: (sealed) => safeStorage.decryptStringAsync(sealed),
  };
  try {
    if (!(await safeStorage.isAsyncEncryptionAvailable())) return null;
    if (process.platform !== 'linux') return keyring;
    // Linux always reports encryption as available. Only a ciphertext tells which key was used.
    const probe = await keyring.seal('probe');
    return probe.toString('latin1').startsWith(PUBLIC_KEY_PREFIX) ? null : keyring;
  } catch {
    return null;
  }
}
