import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { StreamedFile } from '#server/api/http/route.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { fileChunks } from './chunks.ts';
import { FILE_COLUMNS } from './files.ts';
import type { Actor } from './requests.ts';

/** `db` holds only the caller's hotels, so another hotel's file is answered like one that does not exist. */
export async function download(
  { db, audit, reply }: Pick<Actor, 'db' | 'audit'> & { reply: FastifyReply },
  id: number,
): Promise<StreamedFile> {
  const file = await db
    .selectFrom('attestation_files')
    .select([...FILE_COLUMNS, 'property_id'])
    .where('id', '=', id)
    .where('attestation_id', 'is not', null)
    .executeTakeFirst();
  if (!file) throw new Refusal(404, 'no_such_attestation_file');

  // Read before the answer begins, so that a small file which is damaged is refused with the reason.
  const chunks = fileChunks(db, file);
  const first = await chunks.next();

  const { name, sha256, property_id } = file;
  await audit.recordAlone({
    action: 'attestation-file-downloaded',
    kind: 'export',
    hotels: [property_id],
    after: { name, sha256 },
  });
  // Without its length, a download that is cut off can pass for a whole one.
  reply.header('content-length', file.size);
  const stream = Readable.from(chunks, { objectMode: false });
  stream.unshift(first.value);
  return { stream, mediaType: file.media_type, fileName: name };
}
