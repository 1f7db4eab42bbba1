import { pipeline } from 'node:stream';
import { constants, crc32, createDeflateRaw } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';

const DEFLATE = 8;
/** Of the zip, and of each file in it. More takes zip64. */
const MOST_BYTES = 2 ** 32 - 1;

export interface ZipEntry {
  path: string;
  chunks: AsyncIterable<Uint8Array>;
  isCompressed?: boolean;
}

/** Node deflates off the server's thread. A streamed entry is never stored plain, which some readers cannot take. */
function deflate(
  { chunks, isCompressed }: ZipEntry,
  sums: Pick<ZipInputFile, 'size' | 'crc'>,
): AsyncIterable<Buffer<ArrayBuffer>> {
  async function* summed() {
    for await (const chunk of chunks) {
      // Node takes an empty chunk for a new start of the sum.
      if (chunk.length === 0) continue;
      sums.size += chunk.length;
      sums.crc = crc32(chunk, sums.crc);
      yield chunk;
    }
  }
  const level = isCompressed ? constants.Z_NO_COMPRESSION : constants.Z_DEFAULT_COMPRESSION;
  // A failure of either side also fails whoever reads the result.
  return pipeline(summed, createDeflateRaw({ level }), () => {});
}

/**
 * Takes an entry's chunks only as fast as its own are read, and the next entry only when the last is written. After
 * a failure it never writes the directory that would make a valid, shorter zip.
 */
export async function* zipOf(entries: AsyncIterable<ZipEntry>, madeAt: Date): AsyncGenerator<Uint8Array> {
  const written: Uint8Array[] = [];
  let bytes = 0;
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    bytes += chunk.length;
    if (chunk.length > 0) written.push(chunk);
  });

  for await (const entry of entries) {
    const file: ZipInputFile = { filename: entry.path, compression: DEFLATE, mtime: madeAt, size: 0, crc: 0 };
    zip.add(file);
    for await (const chunk of deflate(entry, file)) {
      file.ondata?.(null, chunk, false);
      if (Math.max(bytes, file.size) > MOST_BYTES) throw new Error(`The zip passed 4 GiB in ${entry.path}`);
      yield* written.splice(0);
    }
    file.ondata?.(null, new Uint8Array(), true);
  }
  zip.end();
  yield* written;
}
