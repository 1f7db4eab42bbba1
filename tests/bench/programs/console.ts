// A simulated SentinelOne console for as many hotels as the argument says.
import { startSentinelOne } from '#server/host/simulators/sentinelone/simulator.ts';
import { inventConsole } from '../data/console.ts';

const { url } = await startSentinelOne(inventConsole(Number(process.argv[2])), () => new Date());
process.on('disconnect', () => process.exit()).send?.(url);
