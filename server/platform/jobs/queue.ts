import { setTimeout as pause } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { sql, type RawBuilder } from 'kysely';
import { LRUCache } from 'lru-cache';
import { fromKysely, PgBoss, type Job as Run, type Queue } from 'pg-boss';
import type { Logger } from 'pino';
import type { Connection, Transaction } from '#server/platform/database/database.ts';
import { clampFutureTimes } from '#server/platform/database/future-times.ts';

export interface Job<Payload = unknown> {
  name: string;
  /** When to run it, in cron's notation. Such a job also runs at start, to catch up after downtime. */
  schedule?: string;
  /** How many times a failed run is retried, with a backoff of up to an hour. */
  retries?: number;
  /** Has the database wake every server's worker as soon as a run is committed. */
  wakesOnCommit?: boolean;
  /** How many of its keys a server may run at once. The default is 1. */
  concurrency?: number;
  /** `signal` aborts when the server stops. */
  run(signal: AbortSignal, payload: Payload): Promise<void>;
}

export interface EnqueueOptions {
  /** Queues the run with this transaction's commit. */
  trx?: Transaction;
  /** Starts at once a run that is waiting to be retried. */
  skipBackoff?: boolean;
}

/** A job runs on one server at a time, and however often it is asked for, at most one run waits. */
export interface JobQueue {
  /** `change` runs in the transaction that queues the job, so neither is stored without the other. */
  request(name: string, change?: (trx: Transaction) => Promise<unknown>): Promise<void>;
  /** Queues a run with a payload. Each `key` waits, runs and is retried as if it were a job of its own. */
  enqueue(name: string, key: string, payload: object, options?: EnqueueOptions): Promise<void>;
  /** Resolves when this server finds no more runs of the job that are due. */
  drain(name: string): Promise<void>;
  /** Whether jobs run on their schedules: the queue was started with them, and has not stopped. */
  isAutomatic(): boolean;
  /** From the moment it is requested until its run has ended. */
  isPending(name: string): Promise<boolean>;
  /** Makes due whatever a clock that ran ahead put off into its future. Each start does this too. */
  rewind(): Promise<void>;
  /** With `holdMs`, runs can be queued at once, but none begins until that long after. */
  start(jobs: Job[], options: { schedules: boolean; holdMs?: number }): Promise<void>;
  stop(): Promise<void>;
}

const POLL_SECONDS = 5;
const WATCH_SECONDS = 10;
const HEARTBEAT_SECONDS = 20;
const LONGEST_BACKOFF_SECONDS = 60 * 60;
const LONGEST_RUN_SECONDS = 2 * 60 * 60;
const KEEP_FINISHED_SECONDS = 60 * 60;
const STOP_TIMEOUT_MS = 10_000;

const QUIET_MS = 60_000;

/** While the database is away every worker fails at every poll, so a repeated error is logged once a minute. */
function errorLogger(log: Logger) {
  const recent = new LRUCache<string, true>({ max: 100, ttl: QUIET_MS });
  // A worker's error is a plain object, with its queue added to the message.
  return (error: Error | { message: string }) => {
    const cause = error.message.replace(/ \(Queue: .*/, '');
    if (recent.has(cause)) return;
    recent.set(cause, true);
    log.warn({ err: error instanceof Error ? error : error.message }, 'The job queue met an error');
  };
}

export function createJobQueue({ kind, db, queueOptions }: Connection, log: Logger): JobQueue {
  const isShared = kind === 'postgres';
  const boss = new PgBoss({
    ...queueOptions,
    ...(isShared && { superviseIntervalSeconds: WATCH_SECONDS, monitorIntervalSeconds: WATCH_SECONDS }),
    maintenanceIntervalSeconds: KEEP_FINISHED_SECONDS,
    useListenNotify: true,
  });
  boss.on('error', errorLogger(log));

  const stopping = new AbortController();
  const workers = new Map<string, string[]>();
  let isAutomatic = false;
  let held: Promise<void> | undefined;

  const optionsFor = (job: Job): Omit<Queue, 'name' | 'policy'> => ({
    notify: job.wakesOnCommit ?? false,
    retryLimit: job.retries ?? 0,
    retryDelay: 30,
    retryBackoff: true,
    retryDelayMax: LONGEST_BACKOFF_SECONDS,
    expireInSeconds: LONGEST_RUN_SECONDS,
    deleteAfterSeconds: KEEP_FINISHED_SECONDS,
    // Lets the other servers notice that the one running a job has died.
    ...(isShared && { heartbeatSeconds: HEARTBEAT_SECONDS }),
  });

  function wakeWorkers(name: string) {
    for (const worker of workers.get(name) ?? []) boss.notifyWorker(worker);
  }

  const request: JobQueue['request'] = async (name, change) => {
    await db.transaction().execute(async (trx) => {
      await change?.(trx);
      await boss.send(name, null, { db: fromKysely(trx) });
    });
    wakeWorkers(name);
  };

  /** From pg-boss's table, since its own search gives only the oldest 1,000 runs, finished ones included. */
  async function findRuns(where: RawBuilder<boolean>) {
    return (await sql<Pick<Run, 'name' | 'id'>>`select name, id from pgboss.job where ${where}`.execute(db))
      .rows;
  }

  /** The embedded database has one server, so a run that is active at start was interrupted. */
  async function failAbandonedRuns() {
    for (const { name, id } of await findRuns(sql`state = 'active'`)) await boss.fail(name, id);
  }

  /** All exist before any run is queued: pg-boss would look a new one up outside the transaction, and deadlock. */
  async function prepareQueues(jobs: Job[]) {
    const queues = await boss.getQueues(jobs.map(({ name }) => name));
    for (const job of jobs) {
      const [stored, options] = [queues.find(({ name }) => name === job.name), optionsFor(job)];
      if (!stored) await boss.createQueue(job.name, { policy: 'stately', ...options });
      // A queue that an earlier version created keeps its options until they are updated.
      else if (!isDeepStrictEqual(stored, { ...stored, ...options }))
        await boss.updateQueue(job.name, options);
    }
  }

  /** Schedules are stored, so one that an earlier version made would go on firing. */
  async function unscheduleAllBut(scheduled: Job[]) {
    for (const { name, key } of await boss.getSchedules()) {
      if (!scheduled.some((job) => job.name === name)) await boss.unschedule(name, key);
    }
  }

  /** pg-boss notes when it last looked at its schedules, and looks again only once its clock has passed that. */
  async function rewind() {
    const { now } = await db.selectNoFrom(sql<Date>`now()`.as('now')).executeTakeFirstOrThrow();
    const after = new Date(now.getTime() + 2 * LONGEST_BACKOFF_SECONDS * 1000);
    await clampFutureTimes(db, { schema: 'pgboss', now, after, except: ['keep_until'] });
  }

  async function perform(job: Job, run: Run<unknown>) {
    try {
      await job.run(AbortSignal.any([stopping.signal, run.signal]), run.data);
    } catch (err) {
      const details = { err, job: job.name, payload: run.data ?? undefined };
      if (run.retryCount < (job.retries ?? 0)) log.warn(details, 'A job failed, and will be tried again');
      else log.error(details, 'A job failed');
      // The queue stores what is thrown, and the error itself may hold query parameters.
      // oxlint-disable-next-line preserve-caught-error
      throw new Error('See the log');
    }
  }

  /** Every worker polls, so a job begins with one, and gains another only when all of its own are busy. */
  async function work(job: Job) {
    const polling = { pollingIntervalSeconds: POLL_SECONDS, notifyPollingIntervalSeconds: POLL_SECONDS };
    const ids: string[] = [];
    workers.set(job.name, ids);
    let started = 0;
    let busy = 0;

    async function addWorker() {
      if (started === (job.concurrency ?? 1) || stopping.signal.aborted) return;
      started++;
      const id = await boss.work(job.name, polling, async ([run]) => {
        if (!run) return;
        try {
          if (++busy === started) await addWorker();
          await perform(job, run);
        } finally {
          busy--;
          wakeWorkers(job.name);
        }
      });
      ids.push(id);
    }
    await addWorker();
  }

  async function setToWork(jobs: Job[], schedules: boolean) {
    await unscheduleAllBut(jobs.filter((job) => schedules && job.schedule));
    for (const job of jobs) {
      if (schedules && job.schedule) {
        await boss.schedule(job.name, job.schedule);
        await boss.send(job.name);
      }
      await work(job);
    }
  }

  return {
    request,
    rewind,

    async enqueue(name, key, payload, { trx, skipBackoff } = {}) {
      // Unlike `send`, this locks a run that already waits, so it cannot start before `trx` has committed.
      await boss.upsert(name, payload, {
        singletonKey: key,
        ...(trx && { db: fromKysely(trx) }),
        ...(skipBackoff && { startAfter: '0 seconds' }),
      });
    },

    async drain(name) {
      await boss.drain(name);
    },

    isAutomatic: () => isAutomatic,

    async isPending(name) {
      const runs = await findRuns(sql`name = ${name} and state in ('created', 'retry', 'active')`);
      return runs.length > 0;
    },

    async start(jobs, { schedules, holdMs }) {
      await boss.start();
      await rewind();
      await prepareQueues(jobs);
      if (!isShared) await failAbandonedRuns();
      isAutomatic = schedules;
      if (!holdMs) return setToWork(jobs, schedules);
      held = pause(holdMs, undefined, { signal: stopping.signal })
        .then(() => setToWork(jobs, schedules))
        .catch((err: unknown) => {
          if (!stopping.signal.aborted) log.error({ err }, 'The jobs could not be started');
        });
    },

    async stop() {
      isAutomatic = false;
      stopping.abort();
      await held;
      await boss.stop({ timeout: STOP_TIMEOUT_MS });
    },
  };
}
