import { randomUUID } from 'node:crypto';
import { open, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { systemCodeOf } from '../problems.ts';

export const OWNER_ONLY = 0o600;

/** Leaves either the whole new file or whatever was there before, never a part. */
export async function writeAtomically(file: string, data: Uint8Array | string, mode?: number): Promise<void> {
  const temporary = path.join(path.dirname(file), `.${randomUUID()}.part`);
  const handle = await open(temporary, 'wx', mode);
  try {
    try {
      await handle.writeFile(data);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(temporary, file);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

export async function readIfPresent(file: string): Promise<Buffer | null> {
  try {
    return await readFile(file);
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return null;
    throw error;
  }
}
