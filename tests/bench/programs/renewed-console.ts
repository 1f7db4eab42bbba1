// The benchmark's console after every machine was replaced: each finding closes, and as many open.
import { startSentinelOne } from '#server/host/simulators/sentinelone/simulator.ts';
import type { SentinelOneWorld } from '#server/host/simulators/sentinelone/world.ts';
import { inventConsole } from '../data/console.ts';

const renewed = (id: string) => String(BigInt(id) + 500n);

const renew = ({ agents, applications, threats, ...rest }: SentinelOneWorld): SentinelOneWorld => ({
  ...rest,
  agents: agents.map((agent) => ({ ...agent, id: renewed(agent.id) })),
  applications: applications.map((each) => ({ ...each, agentId: renewed(each.agentId) })),
  threats: threats.map((each) => ({ ...each, id: renewed(each.id), agentId: renewed(each.agentId) })),
});

const worldFor = inventConsole(Number(process.argv[2]));
const { url } = await startSentinelOne(
  (query) => renew(worldFor(query)),
  () => new Date(),
);
process.on('disconnect', () => process.exit()).send?.(url);
