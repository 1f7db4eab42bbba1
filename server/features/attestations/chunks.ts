// A file is stored in chunks, so that neither a download, a pack nor a backup holds much of it at once.
import { createHash } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { AttestationFile } from '#contract/calls/attestations.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Failure } from '#server/platform/problems/failure.ts';

const CHUNK_BYTES = 256 * 1024;

export async function storeChunks(db: Database, fileId: number, bytes: Uint8Array): Promise<void> {
  for (let position = 0; position * CHUNK_BYTES < bytes.length; position++) {
    const chunk = bytes.subarray(position * CHUNK_BYTES, (position + 1) * CHUNK_BYTES);
    await db.insertInto('attestation_chunks').values({ file_id: fileId, position, bytes: chunk }).execute();
    await yieldToOthers();
  }
}

/** A file's bytes, one query a chunk. It throws in place of the last one unless they match the file's hash. */
export async function* fileChunks(
  db: Database,
  { pid, name, size, sha256 }: AttestationFile,
): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  for (let position = 0, read = 0; read < size; position++) {
    const chunk = await db
      .selectFrom('attestation_chunks')
      .select('bytes')
      .where('file_id', '=', pid)
      .where('position', '=', position)
      .executeTakeFirst();
    if (!chunk) throw new Failure('attestation_file_damaged', { name });

    hash.update(chunk.bytes);
    read += chunk.bytes.length;
    if (read >= size && hash.digest('hex') !== sha256)
      throw new Failure('attestation_file_damaged', { name });
    yield chunk.bytes;
    await yieldToOthers();
  }
}
