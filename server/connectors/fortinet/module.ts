import {
  deleteFirewallSite,
  fortinetCalls,
  getSyslogStatus,
  importFirewallLogs,
  LARGEST_LOG_BYTES,
  listFirewallLogs,
  listFirewallScores,
} from '#contract/calls/fortinet.ts';
import { limited } from '#server/api/http/files.ts';
import { route } from '#server/api/http/route.ts';
import type { WithoutDatabase } from '#server/api/module.ts';
import type { Connector } from '#server/engine/connector.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Services } from '#server/engine/services.ts';
import { deleteSite } from '#server/engine/sites/delete-site.ts';
import { siteIds } from '#server/engine/sites/vendor-sites.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { verifyAccess } from './cloud/client.ts';
import { DEFAULT_SETTINGS, type CloudSettings } from './cloud/settings.ts';
import { syncDevices } from './cloud/sync.ts';
import { readFacts } from './facts.ts';
import { assess } from './findings.ts';
import { importLogs } from './import/import-logs.ts';
import { listLogs } from './list-logs.ts';
import { listScores } from './list-scores.ts';
import { lockFirewallLogs } from './storage/firewalls.ts';
import { expireLines } from './storage/lines.ts';
import { storeBatch } from './storage/store.ts';
import { scoreAbandonedLines } from './storage/unscored.ts';
import { startListener, type Listener } from './syslog/listener.ts';

const connector: Connector<CloudSettings> = {
  calls: fortinetCalls,
  defaults: DEFAULT_SETTINGS,
  addresses: ['authUrl', 'apiUrl'],
  secrets: { apiKeyPassword: ['authUrl', 'apiUrl'] },
  isConfigured: ({ apiUrl, authUrl, apiKeyEmail, apiKeyPassword }) =>
    Boolean(apiUrl && authUrl && apiKeyEmail && apiKeyPassword),
  test: verifyAccess,
  sync: syncDevices,
  expire: expireLines,

  async assess(db, hotels, calendar) {
    const read = await readFacts(db, hotels, calendar);
    return new Map(read.map(({ hotel, facts }) => [hotel.hotelId, assess(facts, hotel, calendar)]));
  },
};

/** One listener per server, as one process may run several. */
const listeners = new WeakMap<WithoutDatabase<Services>, Listener>();

export default defineModule({
  features: ['fortinet-logs', 'fortinet-sites'],
  connector,

  routes: (services) => [
    route(listFirewallLogs, ({ db, query }) => listLogs(db, query)),
    route(listFirewallScores, async ({ db, query }) => listScores(db, (await currentModel(db)).model, query)),
    route(importFirewallLogs, ({ db, body, query, audit }) =>
      importLogs({ ...services, db }, limited(body, LARGEST_LOG_BYTES), {
        site: query.site,
        encoding: query.encoding,
        isDryRun: query.dry_run,
        audit,
      }),
    ),
    route(deleteFirewallSite, ({ params: { pid }, audit }) =>
      services.scores.change(async (change) => {
        await lockFirewallLogs(change.trx);
        await deleteSite(change, audit, 'fortinet', pid);
      }),
    ),
    route(getSyslogStatus, () => ({ listener: listeners.get(services)?.status() ?? null })),
  ],

  jobs: (services) => [
    { name: 'score-abandoned-lines', schedule: '*/5 * * * *', run: () => scoreAbandonedLines(services) },
  ],

  async start(services) {
    const { syslog, host } = services.settings;
    if (!syslog) return () => Promise.resolve();

    const listener = await startListener(services, {
      ...syslog,
      host,
      knownFirewalls: [...(await siteIds(services.db, 'fortinet')).keys()],
      store: (batch) => storeBatch(services, batch, { origin: 'syslog', now: services.clock.now() }),
    });
    listeners.set(services, listener);
    return listener.stop;
  },
});
