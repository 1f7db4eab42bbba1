import { listSites, updateSite } from '#contract/calls/sites.ts';
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { changeLinks, hotelIdByName } from './links.ts';
import { readSite, readSites } from './queries.ts';

export default defineModule({
  features: ['site-marks'],
  routes: ({ db, scores }) => [
    route(listSites, ({ query }) => readSites(db, query)),

    route(updateSite, ({ params, body: { link_to: name, is_guest: isGuest } }) =>
      scores.change(async (change) => {
        const hotelId = name === undefined ? undefined : name ? await hotelIdByName(change.trx, name) : null;
        await changeLinks(change, [{ siteId: params.pid, hotelId, isGuest }]);
        return { site: await readSite(change.trx, params.pid) };
      }),
    ),
  ],
});
