import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import { importProperties } from '#contract/calls/list-imports.ts';
import {
  createProperty,
  deleteProperty,
  getProperty,
  listProperties,
  updateProperty,
} from '#contract/calls/properties.ts';
import { tagProperties } from '#contract/calls/tags.ts';
import {
  deleteThumbnail,
  getThumbnail,
  LARGEST_THUMBNAIL_BYTES,
  setThumbnail,
} from '#contract/calls/thumbnails.ts';
import { changeUsers } from '#server/accounts/users/changes.ts';
import { requireHotels } from '#server/api/access/hotel-rights.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { audited, changeProperty, storeThumbnail, type Picture } from './changes.ts';
import { importHotelFile } from './import.ts';
import { createPropertyAs, tagPropertiesAs, updatePropertyAs } from './manage.ts';
import { pictureType } from './picture-type.ts';
import { pageOfProperties, readProperty, readThumbnail, selectProperties } from './queries.ts';
import type { HotelServices } from './services.ts';

function hotelRoutes({ clock, scores }: Pick<HotelServices, 'clock' | 'scores'>): Route[] {
  const changePicture = (id: number, audit: Audit, picture: Picture | null) =>
    scores.change((change) =>
      changeProperty(change.trx, audit, id, () => storeThumbnail(change, id, picture)),
    );

  return [
    route(listProperties, ({ db, query }) => pageOfProperties(selectProperties(db), query)),
    route(getProperty, async ({ db, params }) => ({ property: await readProperty(db, params.pid) })),

    route(createProperty, async ({ body, ...request }) => ({
      property: await createPropertyAs({ clock, scores, ...request }, body),
    })),
    route(updateProperty, async ({ params, body, ...request }) => ({
      property: await updatePropertyAs({ clock, scores, ...request }, params.pid, body),
    })),
    route(tagProperties, async ({ body, ...request }) => ({
      changed: await tagPropertiesAs({ clock, scores, ...request }, body),
    })),
    route(deleteProperty, ({ params: { pid }, audit }) =>
      scores.change(async ({ trx }) => {
        const before = audited(await readProperty(trx, pid));
        // It leaves its users' lists too, so it waits for a user who is being saved with it.
        await changeUsers(trx, () => trx.deleteFrom('properties').where('id', '=', pid).execute());
        await audit.record(trx, { action: 'property-deleted', hotels: [pid], before });
      }),
    ),
    route(importProperties, async ({ body, query, ...request }) =>
      importHotelFile({ clock, scores, ...request }, await readUpload(body, LARGEST_TABLE_BYTES), query),
    ),

    route(getThumbnail, async ({ db, caller, params }) => {
      const { bytes, media_type, isShared } = await readThumbnail(db, params.pid);
      if (!isShared) requireHotels(caller.hotels, [params.pid]);
      return { bytes, mediaType: media_type };
    }),
    route(setThumbnail, async ({ params: { pid }, body, audit }) => {
      const bytes = await readUpload(body, LARGEST_THUMBNAIL_BYTES);
      const picture = { bytes, media_type: pictureType(bytes) };
      const { thumbnail } = await changePicture(pid, audit, picture);
      return { thumbnail: thumbnail ?? '' };
    }),
    route(deleteThumbnail, async ({ params: { pid }, audit }) => {
      await changePicture(pid, audit, null);
    }),
  ];
}

export default defineModule<HotelServices>({
  features: ['thumbnails', 'list-updates', 'hotel-status'],
  routes: hotelRoutes,
});
