import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { addDays } from '#server/platform/time/calendar.ts';
import { heading, sample, show, showTimes, timed } from '../figures.ts';
import type { Stage } from '../stage.ts';

const TARGET = { hotels: 150, ms: 15_000 };
const TIMES = { most: 3, shareMs: 10_000 };

const daysAgo = (days: number) => addDays(new Date().toISOString().slice(0, 10), -days);
const QUARTER = { from: daysAgo(92), to: daysAgo(1) };

/** Gives the zip's size, and keeps none of it. */
async function takePack({ server, admin }: Stage) {
  const response = await fetch(`${server.url}/v1/evidence/pack`, {
    method: 'POST',
    headers: { 'x-api-key': admin.token, 'content-type': 'application/json' },
    body: JSON.stringify(QUARTER),
  });
  if (!response.ok) throw new Error(`The pack was refused: ${await response.text()}`);
  let bytes = 0;
  for await (const chunk of response.body) bytes += chunk.length;
  return bytes;
}

/** Linux can forget a process's peak, so that the pack's own is read. */
function watchMemory(pid: number) {
  if (!existsSync(`/proc/${pid}/clear_refs`)) return undefined;
  const megabytes = (field: string) =>
    (1024 *
      Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])) /
    1e6;
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  return { before: megabytes('VmRSS'), peak: () => megabytes('VmHWM') };
}

export async function measurePack(stage: Stage) {
  const { group, server, get } = stage;
  heading('The evidence pack');
  const memory = watchMemory(server.pid);

  const run = { isOn: true, bytes: 0 };
  const times = sample(() => timed(async () => (run.bytes = await takePack(stage))), TIMES);
  const ended = times.finally(() => (run.isOn = false));
  const waits: number[] = [];
  while (run.isOn) {
    waits.push(await timed(() => get('/users/me')));
    await pause(50);
  }

  showTimes(
    'The last 92 days, for every hotel',
    await ended,
    group.hotels <= TARGET.hotels ? TARGET.ms : undefined,
  );
  show('Its zip', run.bytes / 1e6, 'MB');
  show('The longest wait of another call', Math.max(...waits), 'ms');
  if (!memory) return console.log('Memory is not measured: it is read from /proc, which Linux has.');
  show('The server, before', memory.before, 'MB');
  show('The server, at its peak meanwhile', memory.peak(), 'MB', { atMost: group.targets.memory });
}
