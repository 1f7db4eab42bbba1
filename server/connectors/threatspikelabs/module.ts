import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import {
  addThreatSpikeSite,
  deleteThreatSpikeSite,
  importIncidents,
  listIncidents,
  setSiteKey,
} from '#contract/calls/threatspikelabs.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readSite } from '#server/engine/sites/queries.ts';
import { threatSpike } from './connector.ts';
import { importFile } from './import.ts';
import { readIncidents } from './lists.ts';
import { saveSiteKey } from './site-keys.ts';
import { addSite, deleteSite } from './sites.ts';

export default defineModule({
  connector: threatSpike,
  features: ['threatspike-setup'],

  routes(services) {
    const { db, vault, scores } = services;
    return [
      route(listIncidents, ({ query }) => readIncidents(db, query)),

      route(
        importIncidents,
        async ({ body, query }) => importFile(services, await readUpload(body, LARGEST_TABLE_BYTES), query),
        { action: 'incidents-imported', result: importCounts },
      ),

      route(
        setSiteKey,
        async ({ params, body }) => {
          await saveSiteKey(services, params.pid, body.api_key ?? '');
          return { site: await readSite(db, params.pid) };
        },
        // Not as a state: one key's mask is the same as another's.
        { action: 'site-key-set', result: ({ site }) => ({ name: site?.name, api_key: site?.api_key }) },
      ),

      route(
        addThreatSpikeSite,
        ({ body }) =>
          db.transaction().execute(async (trx) => {
            const id = await addSite(trx, body.name);
            await saveSiteKey({ db: trx, vault }, id, body.api_key ?? '');
            return { site: await readSite(trx, id) };
          }),
        { action: 'site-added', result: ({ site }) => site },
      ),

      route(
        deleteThreatSpikeSite,
        ({ params }) => scores.change((change) => deleteSite(change, params.pid)),
        {
          action: 'site-deleted',
          state: ({ params }) => readSite(db, params.pid),
        },
      ),
    ];
  },
});
