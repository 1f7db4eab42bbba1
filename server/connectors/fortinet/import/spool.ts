import { createReadStream } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Chunks } from '../parser/unpack.ts';

/** Keeps an upload on disk while `work` runs, so that it can be read twice without being held in memory. */
export async function withSpooled<Result>(
  upload: Chunks,
  work: (open: () => Chunks) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'hotel-posture-import-'));
  const file = path.join(folder, 'upload');
  try {
    await writeFile(file, upload);
    return await work(() => createReadStream(file));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
