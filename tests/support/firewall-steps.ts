import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import type { TestServer } from './test-server.ts';

export const named = (name) => ({ name, serial: `SN-${name}` });

/** What the tests of logs and of FortiGate Cloud both do on a server. */
export function firewallSteps({ admin, clock }: TestServer) {
  const daysAgo = (days) => new Date(clock.now().getTime() - days * DAY_MS);
  const lists = ['/api/fortinet/logs', '/api/fortinet/scores', '/api/sites?type=fortinet'];
  return {
    daysAgo,
    line: (firewall, level, { days = 0.01, kind = 0 } = {}) =>
      logLine({ firewall, level, kind, at: daysAgo(days) }),
    upload: (file, query = '') => admin.post(`/api/fortinet/import?${query}`, file),
    sitesOf: async (name) => (await admin.get(`/api/sites?type=fortinet&search=${name}`)).sites,
    everything: () => Promise.all(lists.map((path) => admin.get(path))),
  };
}
