import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import { importProperties } from '#contract/calls/list-imports.ts';
import {
  createProperty,
  deleteProperty,
  getProperty,
  listProperties,
  updateProperty,
} from '#contract/calls/properties.ts';
import { requireHotel } from '#server/api/access/caller.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { addProperty, editProperty, removeProperty } from './changes.ts';
import { importHotelFile } from './import.ts';
import { readProperties, readProperty } from './queries.ts';
import type { HotelServices } from './services.ts';
import { thumbnailRoutes } from './thumbnails.ts';

function propertyRoutes(services: HotelServices): Route[] {
  const { db } = services;
  const state = ({ params }: { params: { pid: number } }) => readProperty(db, params.pid);
  return [
    route(listProperties, ({ caller, query }) => readProperties(db, caller, query)),
    route(getProperty, async ({ caller, params }) => {
      if (!caller.isAdmin) requireHotel(caller, params.pid);
      return { property: await readProperty(db, params.pid) };
    }),
    route(createProperty, async ({ body }) => ({ property: await addProperty(services, body) }), {
      action: 'property-created',
      result: ({ property }) => property,
    }),
    route(
      updateProperty,
      async ({ params, body }) => ({ property: await editProperty(services, params.pid, body) }),
      {
        action: 'property-changed',
        state,
      },
    ),
    route(deleteProperty, ({ params }) => removeProperty(services, params.pid), {
      action: 'property-deleted',
      state,
    }),
    route(
      importProperties,
      async ({ body, query }) =>
        importHotelFile(services, await readUpload(body, LARGEST_TABLE_BYTES), query.dry_run),
      {
        action: 'properties-imported',
        result: ({ created, ...answer }) => ({ ...importCounts(answer), created }),
      },
    ),
  ];
}

export default defineModule<HotelServices>({
  features: ['thumbnails'],
  routes: (services) => [...propertyRoutes(services), ...thumbnailRoutes(services)],
});
