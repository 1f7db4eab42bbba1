import type { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { MIB } from '#contract/sizes.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { FileAnswer, StreamedFile } from './route.ts';

/** The chunks of an upload, refused as soon as they pass the limit. */
export async function* limited(upload: Readable, largestBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  // Destroying the request would close the socket before the refusal is sent.
  for await (const chunk of upload.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > largestBytes) throw new Refusal(413, 'too_large', { limit: `${largestBytes / MIB} MiB` });
    yield chunk;
  }
}

export async function readUpload(upload: Readable, largestBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of limited(upload, largestBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

function attachment(fileName: string) {
  const ascii = fileName.replaceAll(/[^\w.-]/g, '_');
  const encoded = encodeURIComponent(fileName).replaceAll(/['()*]/g, '_');
  return `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`;
}

export function sendFile(reply: FastifyReply, file: FileAnswer | StreamedFile): FastifyReply {
  reply.type(file.mediaType);
  if (file.fileName) reply.header('content-disposition', attachment(file.fileName));
  if ('stream' in file) return reply.send(file.stream);
  const { bytes } = file;
  return reply.send(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
}
