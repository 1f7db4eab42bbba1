import { createHash } from 'node:crypto';
import {
  deleteThumbnail,
  getThumbnail,
  LARGEST_THUMBNAIL_BYTES,
  setThumbnail,
} from '#contract/calls/thumbnails.ts';
import { requireHotel } from '#server/api/access/caller.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { inTransaction } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { pictureType } from './picture-type.ts';
import { readProperty } from './queries.ts';

/** Replaces a hotel's picture, or with null removes it. Gives the hotel. */
export function storeThumbnail({ db, clock }: Needs<'db' | 'clock'>, id: number, bytes: Buffer | null) {
  const picture = bytes && { property_id: id, media_type: pictureType(bytes), bytes };
  const thumbnail_version = bytes && createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return inTransaction(db, async (trx) => {
    await trx
      .updateTable('properties')
      .set({ thumbnail_version, updated_at: clock.now() })
      .where('id', '=', id)
      .execute();
    const property = await readProperty(trx, id);
    await trx.deleteFrom('thumbnails').where('property_id', '=', id).execute();
    if (picture) await trx.insertInto('thumbnails').values(picture).execute();
    return property;
  });
}

export function thumbnailRoutes(services: Needs<'db' | 'clock'>): Route[] {
  const { db } = services;
  const audit = {
    action: 'property-changed',
    state: ({ params }: { params: { pid: number } }) => readProperty(db, params.pid),
  };

  return [
    route(getThumbnail, async ({ caller, params }) => {
      const picture = await db
        .selectFrom('thumbnails')
        .innerJoin('properties', 'id', 'property_id')
        .select(['bytes', 'media_type', 'is_visible'])
        .where('id', '=', params.pid)
        .executeTakeFirst();
      if (!picture) throw new Refusal(404, 'no_thumbnail');
      if (!picture.is_visible && !caller.isAdmin) requireHotel(caller, params.pid);
      return { bytes: picture.bytes, mediaType: picture.media_type };
    }),

    route(
      setThumbnail,
      async ({ params, body }) => {
        const bytes = await readUpload(body, LARGEST_THUMBNAIL_BYTES);
        return { thumbnail: (await storeThumbnail(services, params.pid, bytes)).thumbnail ?? '' };
      },
      audit,
    ),

    route(
      deleteThumbnail,
      async ({ params }) => {
        await storeThumbnail(services, params.pid, null);
      },
      audit,
    ),
  ];
}
