import { rm } from 'node:fs/promises';
import { z } from 'zod';
import { OWNER_ONLY, readIfPresent, writeAtomically } from '../files/write-atomically.ts';
import type { Keyring } from './keyring.ts';

const tokensByServer = z.record(z.string(), z.string());

/**
 * Sign-in tokens by the name of the server that issued them, so that none is ever sent to another. They are
 * stored only encrypted: with no keyring they stay in memory.
 */
export class TokenStore {
  #tokens = new Map<string, string>();
  #lastWrite = Promise.resolve();
  readonly #file: string;
  readonly #keyring: Keyring | null;

  constructor(file: string, keyring: Keyring | null) {
    this.#file = file;
    this.#keyring = keyring;
  }

  /** A file that cannot be opened means signing in again. It is kept, as the keyring may only be locked. */
  async load(): Promise<void> {
    try {
      const sealed = await readIfPresent(this.#file);
      if (!sealed || !this.#keyring) return;
      const { result, shouldReEncrypt } = await this.#keyring.unseal(sealed);
      this.#tokens = new Map(Object.entries(tokensByServer.parse(JSON.parse(result))));
      if (shouldReEncrypt) await this.#save();
    } catch {
      process.emitWarning('The saved sign-in could not be opened.');
    }
  }

  get(server: string): string | undefined {
    return this.#tokens.get(server);
  }

  set(server: string, token: string | null): Promise<void> {
    if (token === null) this.#tokens.delete(server);
    else this.#tokens.set(server, token);
    return this.#save();
  }

  /** Writes are serialized, so that a slow sign-in cannot overwrite the sign-out that followed it. */
  #save(): Promise<void> {
    this.#lastWrite = this.#lastWrite
      .then(() => this.#write())
      .catch((error: unknown) => process.emitWarning(`The sign-in was not saved: ${String(error)}`));
    return this.#lastWrite;
  }

  async #write(): Promise<void> {
    if (!this.#keyring || this.#tokens.size === 0) return rm(this.#file, { force: true });
    const sealed = await this.#keyring.seal(JSON.stringify(Object.fromEntries(this.#tokens)));
    await writeAtomically(this.#file, sealed, OWNER_ONLY);
  }
}
