import { sql } from 'kysely';
import { afterAll, afterEach, expect, inject, onTestFinished, test, vi } from 'vitest';
import { openServices } from '#server/host/open-services.ts';
import { defineEvent, type EventHandler } from '#server/platform/events/event.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { testClock } from '#tests/support/clock.ts';
import { eventually } from '#tests/support/crashes.ts';
import { createTestDatabase } from '#tests/support/test-database.ts';

const database = await createTestDatabase(inject('template'));
afterAll(database.remove);
const settings = readSettings(database.env, { data: database.dataDir });
const clock = testClock();
const logLines: string[] = [];
const log = createLogger('warn', { write: (line) => logLines.push(line) });

const noted = defineEvent<{ text: string }>('noted');

/** One start of a server that has nothing but these handlers. Each test names its own, to have its own queues. */
async function open(...handlers: Omit<EventHandler<{ text: string }>, 'event'>[]) {
  const { services, close } = await openServices({ settings, clock, log });
  const { db, events, jobs } = services;
  for (const handler of handlers) events.subscribe({ ...handler, event: noted });
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= jobs.stop().then(close));
  onTestFinished(stop);

  const names = handlers.map(({ name }) => name);
  return {
    ...services,
    stop,
    /** Leaves out the hourly sweep, so that it cannot be what delivers. */
    start: (holdMs?: number) =>
      jobs.start(
        events.jobs().filter(({ schedule }) => !schedule),
        { schedules: true, holdMs },
      ),
    sweep: () =>
      events
        .jobs()
        .find(({ name }) => name === 'sweep-events')
        .run(new AbortController().signal, null),
    emit: (text: string) => db.transaction().execute((trx) => events.emit(trx, noted, { text })),
    stored: () => db.selectFrom('events').selectAll().where('handler', 'in', names).execute(),
    async runs() {
      const { rows } = await sql<{ name; data; state; is_due }>`
        select name, data, state::text, start_after <= now() as is_due from pgboss.job
        where name = any(${names}) order by name, singleton_key, created_on`.execute(db);
      return rows;
    },
  };
}

function recorder(name: string) {
  const texts: string[] = [];
  return {
    name,
    texts,
    handle: async ({ payloads }) => void texts.push(...payloads.map(({ text }) => text)),
  };
}

afterEach(() => void vi.useRealTimers());

test('a change that is rolled back emits nothing', async () => {
  const handler = recorder('rolled-back');
  const server = await open(handler);
  await server.start();

  const change = server.db.transaction().execute(async (trx) => {
    await server.events.emit(trx, noted, { text: 'never' });
    throw new Error('Refused');
  });
  await expect(change).rejects.toThrow('Refused');
  expect(await server.stored()).toEqual([]);
  expect(await server.runs()).toEqual([]);
  await server.events.flush(handler.name);
  expect(handler.texts).toEqual([]);
});

test('a server that stops while it holds its jobs has run none, and lost none', async () => {
  const handler = recorder('held');
  const held = await open(handler);
  await held.start(3_600_000);
  await held.emit('later');
  await held.events.flush(handler.name);
  await held.stop();
  expect(handler.texts).toEqual([]);

  const next = await open(handler);
  await next.start();
  await next.jobs.drain(handler.name);
  expect(handler.texts).toEqual(['later']);
});

test('an unfinished run is found behind a thousand finished ones', async () => {
  const handler = recorder('busy');
  const crashed = await open(handler);
  await crashed.start(3_600_000);
  await sql`
    insert into pgboss.job (name, policy, state, created_on)
    select 'busy', 'stately', 'completed', now() - interval '1 minute' from generate_series(1, 1000)`.execute(
    crashed.db,
  );
  expect(await crashed.jobs.isPending('busy')).toBe(false);
  await crashed.emit('cut short');
  await sql`update pgboss.job set state = 'active' where name = 'busy' and state = 'created'`.execute(
    crashed.db,
  );
  expect(await crashed.jobs.isPending('busy')).toBe(true);
  await crashed.stop();

  const next = await open(handler);
  await next.start(3_600_000);
  // On PostgreSQL another server may be running it.
  const unfinished = (await next.runs()).filter(({ state }) => state !== 'completed');
  expect(unfinished).toMatchObject([{ state: settings.databaseUrl ? 'active' : 'retry' }]);
});

test('a commit wakes the worker, which delivers once and leaves no row', async () => {
  const texts: string[] = [];
  let onHandled = () => {};
  const server = await open({
    name: 'committed',
    async handle({ payloads: [{ text }] }) {
      texts.push(text);
      onHandled();
    },
  });
  // Workers poll by timers, so with these stopped only the commit can wake one.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  await server.start();

  for (const text of ['first', 'second']) {
    await server.jobs.drain('committed');
    await Promise.all([new Promise<void>((resolve) => (onHandled = resolve)), server.emit(text)]);
  }
  await server.events.flush('committed');
  expect(texts).toEqual(['first', 'second']);
  expect(await server.stored()).toEqual([]);
});

test('a failed delivery is retried by the queue, and holds up no other recipient or handler', async () => {
  const reached: number[] = [];
  const unreachable = new Set([1]);
  const other = recorder('steady');
  const server = await open(other, {
    name: 'failing',
    recipients: async () => [1, 2],
    handle: ({ recipient, atMostOnce }) =>
      atMostOnce(async () => {
        if (unreachable.has(recipient)) throw new Error('Unreachable');
        reached.push(recipient);
      }),
  });
  await server.start();
  await server.emit('hello');
  for (const name of ['failing', 'steady']) await server.jobs.drain(name);
  expect([reached, other.texts]).toEqual([[2], ['hello']]);

  unreachable.clear();
  await server.sweep();
  expect(await server.runs()).toMatchObject([
    { name: 'failing', data: { recipient: 1 }, state: 'retry', is_due: false },
    { name: 'failing', data: { recipient: 2 }, state: 'completed' },
    { name: 'steady', state: 'completed' },
  ]);

  // As if the backoff had passed.
  await sql`update pgboss.job set start_after = now() where name = 'failing'`.execute(server.db);
  await eventually(async () => (await server.stored()).length === 0);
  expect([reached, other.texts]).toEqual([[2, 1], ['hello']]);
});

test('events emitted with no queue running are delivered later, in order and in batches', async () => {
  const batches: string[][] = [];
  const handler = {
    name: 'later',
    batchSize: 2,
    handle: async ({ payloads }) => void batches.push(payloads.map(({ text }) => text)),
  };
  const command = await open(handler);
  for (const text of ['a', 'b', 'c']) await command.emit(text);
  await command.stop();

  const server = await open(handler);
  await server.start();
  await server.sweep();
  await server.jobs.drain(handler.name);
  expect(batches).toEqual([['a', 'b'], ['c']]);
});

test('an effect is not repeated when the server fails just after it', async () => {
  const effects: unknown[] = [];
  const server = await open({
    name: 'crashing',
    async handle({ payloads, atMostOnce }) {
      await atMostOnce(async () => void effects.push(payloads));
      throw new Error('Died before deleting the event');
    },
  });
  await server.start();
  await server.emit('once');
  await server.jobs.drain('crashing');

  await server.jobs.enqueue('crashing', '0', { recipient: 0 }, { skipBackoff: true });
  await server.jobs.drain('crashing');
  expect(await server.runs()).toMatchObject([{ state: 'completed' }]);
  expect(effects).toEqual([[{ text: 'once' }]]);
});

test('of two runs that hold the same event, only one has its effect', async () => {
  const effects: unknown[] = [];
  const arrived: (() => void)[] = [];
  const server = await open({
    name: 'raced',
    async handle({ payloads, atMostOnce }) {
      await new Promise<void>((resolve) => {
        if (arrived.push(resolve) === 2) for (const proceed of arrived) proceed();
      });
      await atMostOnce(async () => void effects.push(payloads));
    },
  });
  await server.emit('once');

  const job = server.events.jobs().find(({ name }) => name === 'raced');
  const run = () => job.run(new AbortController().signal, { recipient: 0 });
  const outcomes = await Promise.allSettled([run(), run()]);
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  expect(effects).toEqual([[{ text: 'once' }]]);
});

test('an event waits for 14 days, and is then given up with an error in the log', async () => {
  const handler = recorder('expiring');
  const server = await open(handler);
  await server.emit('too old');
  clock.advance({ minutes: 1 });
  await server.emit('just in time');
  clock.advance({ days: 14 });

  await server.start();
  await server.events.flush(handler.name);
  expect(handler.texts).toEqual(['just in time']);
  // The clock has leapt, so nothing is deleted for a day.
  await server.sweep();
  expect(await server.stored()).toHaveLength(1);
  clock.advance({ days: 1 });
  await server.sweep();
  expect(await server.stored()).toEqual([]);
  expect(logLines.at(-1)).toMatch(/"level":"error".*too old.*given up/);
});
