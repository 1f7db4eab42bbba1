import { heading, median, repeat, show } from '../figures.ts';
import { nthHotel } from '../groups.ts';
import { leanClient } from '../http.ts';
import { startProgram } from '../program.ts';
import type { Stage } from '../stage.ts';

const USERS = 10;
const ROUND_MS = 2000;
const ROUNDS = 4;

/** Each user calls again as soon as they are answered. */
async function callsASecond(call: (nth: number) => Promise<unknown>) {
  const startedAt = performance.now();
  let calls = 0;
  async function user() {
    while (performance.now() - startedAt < ROUND_MS) await call(calls++);
  }
  await Promise.all(Array.from({ length: USERS }, user));
  return (1000 * calls) / (performance.now() - startedAt);
}

export async function measureThroughput({ group, get, databaseUrl }: Stage) {
  heading(`${USERS} users`);
  const dashboard = (nth: number) => get(`/dashboard/${nthHotel(group, nth)}/summary`);
  const yardstick = databaseUrl ? await startProgram('select-one', databaseUrl) : undefined;
  const getOne = yardstick && leanClient(yardstick.url);

  // The two take turns, and the first round is a warm-up.
  const [, ...rounds] = await repeat(ROUNDS, async () => ({
    ours: await callsASecond(dashboard),
    theirs: getOne ? await callsASecond(() => getOne('/one')) : 0,
  })).finally(() => yardstick?.stop());

  const [ours, theirs] = [median(rounds.map((each) => each.ours)), median(rounds.map((each) => each.theirs))];
  show("Hotels' dashboards", ours, '/s');
  if (!yardstick) return;
  show('A Fastify route that does "select 1"', theirs, '/s');
  show('The first as a share of the second', ours / theirs, '', { atLeast: group.targets.shareOfSelectOne });
}
