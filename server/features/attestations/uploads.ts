// A file is uploaded first, and belongs to its uploader alone until a submission takes it.
import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { LARGEST_FILE_BYTES, type AttestationFile } from '#contract/calls/attestations.ts';
import { MIB } from '#contract/sizes.ts';
import { readUpload } from '#server/api/http/files.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock, isAnyOf } from '#server/platform/database/sql.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { DAY_MS, HOUR_MS } from '#server/platform/time/calendar.ts';
import { storeChunks } from './chunks.ts';
import { fileNameOf, fileTypeOf } from './file-type.ts';
import { FILE_COLUMNS } from './files.ts';
import { lockUnsoldHotel, type Actor } from './requests.ts';

const MOST_UPLOADS = 20;
const KEPT_MS = DAY_MS;
/** After this an upload makes way for a new one, so that abandoned forms lock nobody out for long. */
const PROTECTED_MS = HOUR_MS;

const unsubmitted = (db: Database) => db.deleteFrom('attestation_files').where('attestation_id', 'is', null);

/** The upload that must go before the user has room for another, if any must. */
async function findDisplaced(db: Database, userId: number, now: Date) {
  const last = await db
    .selectFrom('attestation_files')
    .select(['id', 'uploaded_at'])
    .where('attestation_id', 'is', null)
    .where('uploaded_by', '=', userId)
    .orderBy('id', 'desc')
    .offset(MOST_UPLOADS - 1)
    .executeTakeFirst();
  if (last && now.getTime() - last.uploaded_at.getTime() < PROTECTED_MS)
    throw new Refusal(429, 'too_many_uploads', { most: MOST_UPLOADS });
  return last?.id;
}

interface Upload {
  hotelId: number;
  name: string;
  /** As the request announces it, or else 0. */
  size: number;
  body: Readable;
}

export async function addUpload(
  { db, clock, caller, audit }: Actor,
  { hotelId, name, size, body }: Upload,
): Promise<AttestationFile> {
  // Before the file is read, so that a phone is not kept sending what will be refused.
  if (size > LARGEST_FILE_BYTES)
    throw new Refusal(413, 'too_large', { limit: `${LARGEST_FILE_BYTES / MIB} MiB` });
  await findDisplaced(db, caller.userId, clock.now());

  const bytes = await readUpload(body, LARGEST_FILE_BYTES);
  const media_type = fileTypeOf(bytes, name);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const values = { name: fileNameOf(name, media_type), media_type, size: bytes.length, sha256 };

  return db.transaction().execute(async (trx) => {
    await advisoryLock(trx, `uploads of ${caller.userId}`);
    const hotel = await lockUnsoldHotel(trx, hotelId);
    const displaced = await findDisplaced(trx, caller.userId, clock.now());
    if (displaced) await unsubmitted(trx).where('id', '=', displaced).execute();

    const file = await trx
      .insertInto('attestation_files')
      .values({ ...values, property_id: hotelId, uploaded_by: caller.userId, uploaded_at: clock.now() })
      .returning(FILE_COLUMNS)
      .executeTakeFirstOrThrow();
    await storeChunks(trx, file.pid, bytes);
    await audit.record(trx, {
      action: 'attestation-file-uploaded',
      hotels: [hotelId],
      subject: `${hotel.name}: ${file.name}`,
      after: values,
    });
    return file;
  });
}

export const discardUpload = ({ db, caller, audit }: Actor, id: number) =>
  db.transaction().execute(async (trx) => {
    const file = await unsubmitted(trx)
      .where('id', '=', id)
      .where('uploaded_by', '=', caller.userId)
      .returning(['property_id', 'name', 'sha256'])
      .executeTakeFirst();
    if (!file) throw new Refusal(404, 'no_such_attestation_file');
    const { property_id, ...before } = file;
    await audit.record(trx, { action: 'attestation-file-discarded', hotels: [property_id], before });
  });

/** Gives a user's uploads for a hotel to their submission: all of them, or none. */
export async function attachUploads(
  trx: Transaction,
  attestation: { id: number; property_id: number; submitted_by: number },
  fileIds: number[],
): Promise<void> {
  const attached = await trx
    .updateTable('attestation_files')
    .set({ attestation_id: attestation.id })
    .where(isAnyOf('id', fileIds))
    .where('attestation_id', 'is', null)
    .where('property_id', '=', attestation.property_id)
    .where('uploaded_by', '=', attestation.submitted_by)
    .returning('id')
    .execute();
  if (attached.length < new Set(fileIds).size) throw new Refusal(409, 'upload_gone');
}

export async function sweepUploads(services: Needs<'db' | 'clock'>): Promise<void> {
  const before = new Date((await trustedNow(services)).getTime() - KEPT_MS);
  await unsubmitted(services.db).where('uploaded_at', '<', before).execute();
}
