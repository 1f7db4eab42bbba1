import { listNotices } from '#contract/calls/notices.ts';
import { BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Database } from '#server/platform/database/database.ts';
import { DUE_SYNCS_SCHEDULE, requestDueSyncs, syncJobName } from './schedule.ts';
import { runSync } from './sync.ts';
import { vendorRoutes } from './vendor-routes.ts';

async function readNotices(db: Database) {
  const rows = await db.selectFrom('sources').selectAll().where('display_text', '!=', '').execute();
  return rows
    .toSorted((one, other) => BUILT_IN_SOURCES.indexOf(one.source) - BUILT_IN_SOURCES.indexOf(other.source))
    .map(({ source, display_text, settings }) => ({
      source,
      text: display_text,
      url: settings.externalWebsiteUrl || null,
    }));
}

export default defineModule({
  features: ['notices', 'sync'],

  routes: (services) => [
    route(listNotices, async ({ db }) => ({ notices: await readNotices(db) })),
    ...services.connectors.flatMap((connector) => vendorRoutes(services, connector)),
  ],

  jobs: (services) => [
    ...services.connectors.map((connector) => ({
      name: syncJobName(connector.calls.source),
      run: (signal: AbortSignal) => runSync(services, connector, signal),
    })),
    { name: 'request-due-syncs', schedule: DUE_SYNCS_SCHEDULE, run: () => requestDueSyncs(services) },
  ],
});
