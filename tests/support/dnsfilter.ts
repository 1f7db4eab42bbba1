import { LOGIN_PATH, startDnsFilterSimulator } from '#server/host/simulators/dnsfilter/simulator.ts';
import type { DnsFilterWorld, Traffic } from '#server/host/simulators/dnsfilter/world.ts';
import { addDays, daysFrom } from '#server/platform/time/calendar.ts';
import { EXAMPLE_SITE } from './sentinelone.ts';

/** 400 blocked and 2 phishing requests in 10,000. */
export const EXAMPLE_B_DAY: Traffic = {
  requests: 10_000,
  blockedByPolicy: 398,
  blockedThreats: 2,
  threats: { Phishing: 2 },
};

/** What that traffic scores on its own with the default weights, to two decimals. */
export const EXAMPLE_B_DNS = { awareness: 88.31, compliance: 94.29, experience: 96.43, overall: 91.43 };

/** The same traffic on each of the last `days` days, today included. */
export function steadyTraffic(now: Date, traffic: Traffic, days = 30) {
  const today = now.toISOString().slice(0, 10);
  return Object.fromEntries(daysFrom(addDays(today, 1 - days), today).map((day) => [day, traffic]));
}

/** A running account with one site that has example B's traffic. `settings` is for `configuration/general`. */
export async function startExampleDns(now = new Date()) {
  const login = { clientId: 'example-client', email: 'it@example.com', password: 'simulated-password' };
  const world: DnsFilterWorld = {
    apiKey: 'simulated-dnsfilter-key',
    login,
    organizations: [{ id: 1, name: 'Example Hotels' }],
    networks: [{ id: 11, name: EXAMPLE_SITE, organizationId: 1, traffic: steadyTraffic(now, EXAMPLE_B_DAY) }],
  };
  const simulator = await startDnsFilterSimulator(world);
  return {
    ...simulator,
    world,
    settings: { apiUrl: simulator.url, apiKey: world.apiKey },
    loginSettings: {
      apiUrl: simulator.url,
      apiKey: '',
      authUrl: simulator.url + LOGIN_PATH,
      authClientId: login.clientId,
      apiKeyEmail: login.email,
      apiKeyPassword: login.password,
    },
  };
}
