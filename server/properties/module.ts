import {
  createProperty,
  deleteProperty,
  getProperty,
  listProperties,
  updateProperty,
} from '#contract/calls/properties.ts';
import { requireHotel } from '#server/access/caller.ts';
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { addProperty, editProperty, removeProperty } from './changes.ts';
import { readProperties, readProperty } from './queries.ts';
import { thumbnailRoutes } from './thumbnails.ts';

export default defineModule({
  features: ['thumbnails'],
  routes: (services) => [
    route(listProperties, ({ caller, query }) => readProperties(services.db, caller, query)),
    route(getProperty, async ({ caller, params }) => {
      if (!caller.isAdmin) requireHotel(caller, params.pid);
      return { property: await readProperty(services.db, params.pid) };
    }),
    route(createProperty, async ({ body }) => ({ property: await addProperty(services, body) })),
    route(updateProperty, async ({ params, body }) => ({
      property: await editProperty(services, params.pid, body),
    })),
    route(deleteProperty, async ({ params }) => {
      await removeProperty(services, params.pid);
      return {};
    }),
    ...thumbnailRoutes(services),
  ],
});
