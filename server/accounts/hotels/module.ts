import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import { importProperties } from '#contract/calls/list-imports.ts';
import {
  createProperty,
  deleteProperty,
  getProperty,
  listProperties,
  type Property,
  updateProperty,
} from '#contract/calls/properties.ts';
import {
  deleteThumbnail,
  getThumbnail,
  LARGEST_THUMBNAIL_BYTES,
  setThumbnail,
} from '#contract/calls/thumbnails.ts';
import { changeUsers } from '#server/accounts/users/changes.ts';
import { requireHotels } from '#server/api/access/hotel-rights.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { addProperty, editProperty, storeThumbnail } from './changes.ts';
import { importHotelFile } from './import.ts';
import { pictureType } from './picture-type.ts';
import { pageOfProperties, readProperty, readThumbnail, selectProperties } from './queries.ts';
import type { HotelChange, HotelServices } from './services.ts';

function hotelRoutes({ clock, scores }: Pick<HotelServices, 'clock' | 'scores'>): Route[] {
  const changeHotel = (
    id: number,
    audit: Audit,
    edit: (change: HotelChange, before: Property) => Promise<void>,
  ) =>
    scores.change(async (change) => {
      const before = await readProperty(change.trx, id);
      await edit(change, before);
      const after = await readProperty(change.trx, id);
      await audit.record(change.trx, { action: 'property-changed', hotels: [id], before, after });
      return after;
    });

  return [
    route(listProperties, ({ db, query }) => pageOfProperties(selectProperties(db), query)),
    route(getProperty, async ({ db, params }) => ({ property: await readProperty(db, params.pid) })),

    route(createProperty, ({ body, audit }) =>
      scores.change(async ({ trx }) => {
        const property = await addProperty({ db: trx, clock }, body);
        await audit.record(trx, { action: 'property-created', hotels: [property.pid], after: property });
        return { property };
      }),
    ),
    route(updateProperty, async ({ params: { pid }, body, audit }) => ({
      property: await changeHotel(pid, audit, (change, before) =>
        editProperty(change, pid, refuseConflict(before, body)),
      ),
    })),
    route(deleteProperty, ({ params: { pid }, audit }) =>
      scores.change(async ({ trx }) => {
        const before = await readProperty(trx, pid);
        // It leaves its users' lists too, so it waits for a user who is being saved with it.
        await changeUsers(trx, () => trx.deleteFrom('properties').where('id', '=', pid).execute());
        await audit.record(trx, { action: 'property-deleted', hotels: [pid], before });
      }),
    ),
    route(importProperties, async ({ db, body, query, audit }) =>
      importHotelFile({ db, clock, scores, audit }, await readUpload(body, LARGEST_TABLE_BYTES), query),
    ),

    route(getThumbnail, async ({ db, caller, params }) => {
      const { bytes, media_type, isShared } = await readThumbnail(db, params.pid);
      if (!isShared) requireHotels(caller.hotels, [params.pid]);
      return { bytes, mediaType: media_type };
    }),
    route(setThumbnail, async ({ params: { pid }, body, audit }) => {
      const bytes = await readUpload(body, LARGEST_THUMBNAIL_BYTES);
      const picture = { bytes, media_type: pictureType(bytes) };
      const { thumbnail } = await changeHotel(pid, audit, (change) => storeThumbnail(change, pid, picture));
      return { thumbnail: thumbnail ?? '' };
    }),
    route(deleteThumbnail, async ({ params: { pid }, audit }) => {
      await changeHotel(pid, audit, (change) => storeThumbnail(change, pid, null));
    }),
  ];
}

export default defineModule<HotelServices>({ features: ['thumbnails', 'list-updates'], routes: hotelRoutes });
