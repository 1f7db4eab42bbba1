import { readFile, writeFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { systemCodeOf } from '../problems.ts';

export const OWNER_ONLY = 0o600;

export type FileData = Uint8Array | string | AsyncIterable<Uint8Array>;

/** Leaves either the whole new file or whatever was there before, never a part. */
export const writeAtomically = (file: string, data: FileData, mode?: number): Promise<void> =>
  // Node fills the temporary file, since the library takes a short write on a full disk for a success.
  // oxlint-disable-next-line typescript/no-misused-promises -- It awaits the callback, though its types say void.
  writeFileAtomic(file, '', { mode, tmpfileCreated: (temporary) => writeFile(temporary, data) });

export async function readIfPresent(file: string): Promise<Buffer | null> {
  try {
    return await readFile(file);
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return null;
    throw error;
  }
}
