import { listLinkSuggestions, listSites, updateSite, updateSites } from '#contract/calls/sites.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { editSites } from './links.ts';
import { readLinks, readSite, readSites } from './queries.ts';
import { suggestLinks } from './suggestions.ts';

export default defineModule({
  features: ['site-marks', 'link-suggestions'],
  routes: ({ db, scores }) => [
    route(listSites, ({ query }) => readSites(db, query)),

    route(
      updateSite,
      ({ params, body }) =>
        scores.change(async (change) => {
          await editSites(change, [{ ...body, pid: params.pid }]);
          return { site: await readSite(change.trx, params.pid) };
        }),
      { action: 'site-changed', state: ({ params }) => readSite(db, params.pid) },
    ),

    route(listLinkSuggestions, async ({ query }) => ({ suggestions: await suggestLinks(db, query.type) })),

    route(updateSites, ({ body }) => scores.change((change) => editSites(change, body.sites)), {
      action: 'sites-changed',
      state: ({ body }) =>
        readLinks(
          db,
          body.sites.map(({ pid }) => pid),
        ),
    }),
  ],
});
