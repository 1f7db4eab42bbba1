import { rm, writeFile } from 'node:fs/promises';
import { freePath, safeFileName } from './file-names.ts';
import { writeAtomically } from './write-atomically.ts';

/** Adds a file to a folder, numbered if its name is taken. It never replaces one. */
export async function writeBeside(folder: string, name: string, data: Uint8Array): Promise<void> {
  const file = freePath(folder, safeFileName(name));
  // Fails if another program took the name meanwhile.
  await writeFile(file, '', { flag: 'wx' });
  try {
    await writeAtomically(file, data);
  } catch (error) {
    await rm(file, { force: true });
    throw error;
  }
}
