import { createHash } from 'node:crypto';
import type { PackedFile, PackFile } from '../files/pack-file.ts';
import type { ZipEntry } from './zip.ts';

/** Hashes each file on its way into the zip. `stopped` ends the work on it. */
export function createSums(stopped: AbortSignal) {
  const packed: PackedFile[] = [];

  async function* hashed(file: PackFile): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    let bytes = 0;
    for await (const part of file.chunks) {
      stopped.throwIfAborted();
      const chunk = typeof part === 'string' ? Buffer.from(part) : part;
      hash.update(chunk);
      bytes += chunk.length;
      yield chunk;
    }
    packed.push({ path: file.path, rows: file.rows, bytes, sha256: hash.digest('hex') });
  }

  return {
    /** Those that are whole so far. */
    packed,
    entryOf: (file: PackFile): ZipEntry => ({ ...file, chunks: hashed(file) }),
    sumsFile: (): PackFile => ({
      path: 'SHA256SUMS',
      chunks: packed.map(({ sha256, path }) => `${sha256}  ${path}\n`),
    }),
  };
}
