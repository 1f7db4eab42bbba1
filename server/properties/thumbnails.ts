import { createHash } from 'node:crypto';
import {
  deleteThumbnail,
  getThumbnail,
  LARGEST_THUMBNAIL_BYTES,
  setThumbnail,
} from '#contract/calls/thumbnails.ts';
import { requireHotel } from '#server/access/caller.ts';
import type { Transaction } from '#server/database/database.ts';
import { readUpload } from '#server/http/files.ts';
import { route, type Route } from '#server/http/route.ts';
import { Refusal } from '#server/problems/failure.ts';
import type { Needs } from '#server/services.ts';
import { pictureType } from './picture-type.ts';
import { readProperty } from './queries.ts';

export function thumbnailRoutes({ db, clock }: Needs<'db' | 'clock'>): Route[] {
  /** Drops the hotel's picture, and notes the version of the one that follows, if any. */
  async function replace(trx: Transaction, id: number, version: string | null) {
    const changes = { thumbnail_version: version, updated_at: clock.now() };
    await trx.updateTable('properties').set(changes).where('id', '=', id).execute();
    await trx.deleteFrom('thumbnails').where('property_id', '=', id).execute();
    return readProperty(trx, id);
  }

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
        const media_type = pictureType(bytes);
        const version = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
        return db.transaction().execute(async (trx) => {
          const { thumbnail } = await replace(trx, params.pid, version);
          await trx.insertInto('thumbnails').values({ property_id: params.pid, media_type, bytes }).execute();
          return { thumbnail: thumbnail ?? '' };
        });
      },
      audit,
    ),

    route(
      deleteThumbnail,
      async ({ params }) => {
        await db.transaction().execute((trx) => replace(trx, params.pid, null));
      },
      audit,
    ),
  ];
}
