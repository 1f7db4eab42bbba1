import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { EXAMPLE_FIREWALL, logFile } from '#tests/support/fortinet.ts';
import type { TestServer } from '#tests/support/test-server.ts';
import {
  ADMIN,
  EDITORS,
  DATA_READERS,
  by,
  at,
  sending,
  each,
  csv,
  unique,
  nextSerial,
} from '../call-rules.ts';

export default function dataCalls({ admin, clock }: TestServer) {
  const newSite = async () =>
    (await admin.post('/api/threatspikelabs/sites', { name: unique('Site ') })).site;
  async function incidentAt(site: string) {
    const { incidents } = await admin.get('/api/threatspikelabs/incidents');
    return {
      path: `/api/threatspikelabs/incidents/${incidents.find((incident) => incident.site === site).pid}`,
    };
  }
  async function newIncident() {
    const site = unique('Site ');
    await admin.post(
      '/api/threatspikelabs/import',
      csv('site,category,date', `${site},large-upload,2026-06-16`),
    );
    return incidentAt(site);
  }
  const newGroup = async () =>
    (await admin.post('/api/manual-entries/groups', { name: unique('Group ') })).group;
  return {
    ...each(by(DATA_READERS), [
      'GET /api/sites',
      'GET /api/sentinelone/agents',
      'GET /api/sentinelone/licences',
      'GET /api/sentinelone/risk-applications',
      'GET /api/sentinelone/threats',
      'GET /api/fortinet/logs',
      'GET /api/fortinet/scores',
      'GET /api/dnsfilter/filtered-categories',
      'GET /api/dnsfilter/threats',
      'GET /api/threatspikelabs/incidents',
      'GET /api/manual-entries/groups',
      'GET /api/manual-entries/sites',
    ]),
    'GET /api/requests/{provider}': by(DATA_READERS, () => ({ path: '/api/requests/dnsfilter' })),
    // An auditor too, if they have every hotel.
    'GET /api/fortinet/syslog': by(ADMIN),

    'GET /api/sites/suggestions': by(EDITORS),
    'PUT /api/sites/{pid}': at(EDITORS, ({ site, hotel }) => ({
      path: `/api/sites/${site.pid}`,
      body: { link_to: hotel.name },
    })),
    'PATCH /api/sites': at(EDITORS, async ({ hotel }) => ({
      body: { sites: [{ pid: (await newSite()).pid, link_to: hotel.name }] },
    })),
    'PATCH /api/manual-entries/sites/{pid}': at(EDITORS, sending({ key: 'Training', value: false })),
    'PATCH /api/manual-entries/sites': at(EDITORS, ({ hotel }) => ({
      body: { key: 'Training', value: true, pids: [hotel.pid] },
    })),

    'POST /api/manual-entries/groups': by(ADMIN, () => ({ body: { name: unique('Group ') } })),
    'PATCH /api/manual-entries/groups/{pid}': by(ADMIN, async () => ({
      path: `/api/manual-entries/groups/${(await newGroup()).pid}`,
      body: { deduct_score: true },
    })),
    'DELETE /api/manual-entries/groups/{pid}': by(ADMIN, async () => ({
      path: `/api/manual-entries/groups/${(await newGroup()).pid}`,
    })),

    'POST /api/threatspikelabs/sites': by(ADMIN, () => ({ body: { name: unique('Site ') } })),
    'PUT /api/sites/apikey/{pid}': by(ADMIN, async () => ({
      path: `/api/sites/apikey/${(await newSite()).pid}`,
      body: { api_key: 'a-key' },
    })),
    'DELETE /api/threatspikelabs/sites/{pid}': by(ADMIN, async () => ({
      path: `/api/threatspikelabs/sites/${(await newSite()).pid}`,
    })),
    'GET /api/threatspikelabs/incidents/{pid}': at(DATA_READERS, ({ site }) => incidentAt(site.name)),
    'PATCH /api/threatspikelabs/incidents/{pid}': by(ADMIN, async () => ({
      ...(await newIncident()),
      body: { false_positive: true },
    })),
    'DELETE /api/threatspikelabs/incidents/{pid}': by(ADMIN, newIncident),
    'POST /api/threatspikelabs/import': by(ADMIN, () => ({
      body: csv('site,category,date', `${unique('Site ')},large-upload,2026-06-16`),
    })),
    'DELETE /api/fortinet/sites/{pid}': by(ADMIN, async () => {
      const name = unique('Firewall ');
      await admin.post(
        '/api/fortinet/import',
        logFile(logLine({ firewall: { name }, at: clock.now(), level: 'notice' })),
      );
      const { sites } = await admin.get(`/api/sites?type=fortinet&search=${name}`);
      return { path: `/api/fortinet/sites/${sites[0].pid}` };
    }),
    'POST /api/fortinet/import': by(ADMIN, () => ({
      body: logFile(
        logLine({ firewall: EXAMPLE_FIREWALL, at: clock.now(), level: 'error', kind: nextSerial() }),
      ),
    })),
  };
}
