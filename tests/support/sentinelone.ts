import { startSentinelOne } from '#server/host/simulators/sentinelone/simulator.ts';
import { longId, type SentinelOneWorld } from '#server/host/simulators/sentinelone/world.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';

export const EXAMPLE_SITE = 'Harbour View';

/** What `exampleAWorld` scores with the default weights, to two decimals. */
export const EXAMPLE_A = { awareness: 58.56, compliance: 79.41, experience: 80.85, overall: 75.6 };

/**
 * One site of 40 agents, PC-01 to PC-40. The first 6 are unencrypted and the next 4 out of date. PC-11 and PC-12
 * have a critical application, PC-13 to PC-20 a high-risk one, and PC-40 has had an unresolved trojan for 6 days.
 */
export function exampleAWorld(now = new Date()): SentinelOneWorld {
  const site = { id: longId(1), name: EXAMPLE_SITE, licences: 50 };
  const agents = Array.from({ length: 40 }, (_, index) => ({
    id: longId(101 + index),
    siteId: site.id,
    name: `PC-${String(index + 1).padStart(2, '0')}`,
    isEncrypted: index >= 6,
    isUpToDate: index < 6 || index >= 10,
  }));
  const detectedAt = new Date(now.getTime() - 6 * DAY_MS);
  return {
    token: 'simulated-sentinelone-token',
    sites: [site],
    agents,
    applications: agents
      .slice(10, 20)
      .map(({ id }, index) =>
        index < 2
          ? { agentId: id, name: 'Example Remote Desk', version: '4.1', riskLevel: 'critical' }
          : { agentId: id, name: 'Example PDF Reader', version: '9.0', riskLevel: 'high' },
      ),
    threats: [
      {
        id: longId(901),
        agentId: longId(140),
        name: 'invoice.pdf.exe',
        classification: 'Trojan',
        detectedAt,
        updatedAt: detectedAt,
      },
    ],
  };
}

/** A running console that holds example A. `settings` is the body for `configuration/general`. */
export async function startExampleA(now = () => new Date()) {
  const world = exampleAWorld(now());
  const simulator = await startSentinelOne(world, now);
  return { ...simulator, world, settings: { baseUri: simulator.url, apiKey: world.token } };
}
