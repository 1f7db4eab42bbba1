import { Readable } from 'node:stream';
import type { StreamedFile } from '#server/api/http/route.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { fileChunks } from './chunks.ts';
import { FILE_COLUMNS } from './files.ts';
import type { Actor } from './requests.ts';

/** `db` holds only the caller's hotels, so another hotel's file is answered like one that does not exist. */
export async function download(
  { db, audit }: Pick<Actor, 'db' | 'audit'>,
  id: number,
): Promise<StreamedFile> {
  const file = await db
    .selectFrom('attestation_files')
    .select([...FILE_COLUMNS, 'property_id'])
    .where('id', '=', id)
    .where('attestation_id', 'is not', null)
    .executeTakeFirst();
  if (!file) throw new Refusal(404, 'no_such_attestation_file');

  const { name, sha256, property_id } = file;
  await audit.recordAlone({
    action: 'attestation-file-downloaded',
    kind: 'export',
    hotels: [property_id],
    after: { name, sha256 },
  });
  const stream = Readable.from(fileChunks(db, file), { objectMode: false });
  return { stream, mediaType: file.media_type, fileName: name };
}
