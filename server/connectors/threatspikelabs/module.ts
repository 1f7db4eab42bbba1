import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import {
  addThreatSpikeSite,
  deleteIncident,
  deleteThreatSpikeSite,
  getIncident,
  importIncidents,
  listIncidents,
  setSiteKey,
  updateIncident,
} from '#contract/calls/threatspikelabs.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { deleteSite, hotelsOf } from '#server/engine/sites/delete-site.ts';
import { readSite } from '#server/engine/sites/queries.ts';
import { threatSpike } from './connector.ts';
import { correctIncident, removeIncident } from './edits.ts';
import { importFile } from './import.ts';
import { readIncident, readIncidents } from './lists.ts';
import { saveSiteKey } from './site-keys.ts';
import { addSite, requireSite, SOURCE } from './sites.ts';
import { makeWayForEdit } from './staging.ts';

export default defineModule({
  connector: threatSpike,
  features: ['threatspike-setup', 'incident-edits'],

  routes: (services) => [
    route(listIncidents, ({ db, query }) => readIncidents(db, query)),
    route(getIncident, async ({ db, params: { pid } }) => ({ incident: await readIncident(db, pid) })),
    route(updateIncident, async ({ params: { pid }, body, audit }) => ({
      incident: await correctIncident({ ...services, audit }, pid, body),
    })),
    route(deleteIncident, ({ params: { pid }, audit }) => removeIncident({ ...services, audit }, pid)),
    route(importIncidents, async ({ db, body, query, audit }) =>
      importFile({ ...services, db, audit }, await readUpload(body, LARGEST_TABLE_BYTES), query),
    ),

    route(setSiteKey, ({ db, params: { pid }, body, audit }) =>
      db.transaction().execute(async (trx) => {
        await saveSiteKey({ ...services, db: trx }, pid, body.api_key ?? '');
        const site = await readSite(trx, pid);
        const hotels = hotelsOf(await requireSite(trx, pid));
        // No `before`: both keys would be masked alike, so the entry would show no change.
        await audit.record(trx, {
          action: 'site-key-set',
          hotels,
          after: { name: site.name, api_key: site.api_key },
        });
        return { site };
      }),
    ),
    route(addThreatSpikeSite, ({ db, body, audit }) =>
      db.transaction().execute(async (trx) => {
        const id = await addSite(trx, body.name);
        await saveSiteKey({ ...services, db: trx }, id, body.api_key ?? '');
        const site = await readSite(trx, id);
        await audit.record(trx, { action: 'site-added', after: site });
        return { site };
      }),
    ),
    route(deleteThreatSpikeSite, ({ params: { pid }, audit }) =>
      services.scores.change(async (change) => {
        await makeWayForEdit(change.trx);
        await deleteSite(change, audit, SOURCE, pid);
      }),
    ),
  ],
});
