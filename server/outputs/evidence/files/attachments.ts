// The photos and PDFs that came with the period's attestations.
import type { AttestationFile, FileType } from '#contract/calls/attestations.ts';
import { groupBy } from '#contract/group-by.ts';
import { fileChunks } from '#server/features/attestations/chunks.ts';
import { paced } from '#server/platform/time/paced.ts';
import { attachmentPath } from './attachment-paths.ts';
import { attestationsAt } from './attestations.ts';
import { csvByHotel } from './names.ts';
import type { Columns, PackFile, PackScope } from './pack-file.ts';

const EXTENSIONS: Record<FileType, string> = {
  'image/jpeg': 'jpg',
  'image/png': 'png',
  'image/webp': 'webp',
  'image/heic': 'heic',
  'application/pdf': 'pdf',
};

export interface Attachment extends AttestationFile {
  hotelId: number;
  attestationId: number;
  path: string;
}

/** By hotel, attestation and upload. */
export async function* findAttachments(scope: PackScope): AsyncGenerator<Attachment> {
  for await (const hotel of paced(scope.hotels)) {
    for (const { id: attestationId, files } of await attestationsAt(scope, hotel.id)) {
      for (const file of files) {
        const { pid: id, name, media_type } = file;
        const path = attachmentPath({ id, name, hotelCode: hotel.code, extension: EXTENSIONS[media_type] });
        yield { ...file, hotelId: hotel.id, attestationId, path };
      }
    }
  }
}

const COLUMNS: Columns<Attachment> = {
  attestation_pid: (row) => row.attestationId,
  path: (row) => row.path,
  name: (row) => row.name,
  media_type: (row) => row.media_type,
  bytes: (row) => row.size,
  sha256: (row) => row.sha256,
};

export function attachmentListFile(scope: PackScope, attachments: Attachment[]): PackFile {
  const byHotel = groupBy(attachments, ({ hotelId }) => hotelId);
  return csvByHotel(scope, 'attestation-files.csv', COLUMNS, (hotelId) => byHotel.get(hotelId) ?? []);
}

export const attachmentFile = ({ db }: PackScope, attachment: Attachment): PackFile => ({
  path: attachment.path,
  chunks: fileChunks(db, attachment),
  isCompressed: true,
});
