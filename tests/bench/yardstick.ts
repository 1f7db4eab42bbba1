// Machines differ, and drift. So times are also given against the least that a server can do with PostgreSQL.
import { startPostgres } from '#tests/support/postgres.ts';
import { compareWith, heading, median, repeat, show } from './figures.ts';
import { leanClient } from './http.ts';
import { startProgram } from './program.ts';

export const USERS = 10;
export const SELECT_ONE = 'A Fastify route that does "select 1"';

const ROUND_MS = 1000;
const ROUNDS = 3;

/** Each user calls again as soon as they are answered, for a round or until `most` calls are made. */
export async function callsASecond(call: (nth: number) => Promise<unknown>, most = Infinity) {
  const startedAt = performance.now();
  let calls = 0;
  async function user() {
    while (calls < most && performance.now() - startedAt < ROUND_MS) await call(calls++);
  }
  await Promise.all(Array.from({ length: USERS }, user));
  return (1000 * calls) / (performance.now() - startedAt);
}

/** The rounds that follow two for warming up. */
export const warmRounds = async <Result>(round: () => Promise<Result>) =>
  (await repeat(2 + ROUNDS, round)).slice(2);

export async function startSelectOne(databaseUrl: string) {
  const program = await startProgram('select-one', databaseUrl);
  const get = leanClient(program.url);
  return { round: () => callsASecond(() => get('/one')), stop: () => program.stop() };
}

export async function measureYardstick() {
  heading(`The yardstick, with ${USERS} users`);
  const postgres = await startPostgres();
  try {
    const route = await startSelectOne(postgres.url);
    const rate = median(await warmRounds(route.round).finally(route.stop));
    show(SELECT_ONE, rate, '/s', { note: '"20×" beside a time: this route answers 20 calls in it' });
    compareWith(rate);
  } finally {
    await postgres.stop();
  }
}
