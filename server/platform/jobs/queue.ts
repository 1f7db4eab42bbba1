import { fromKysely, PgBoss, type Queue } from 'pg-boss';
import type { Logger } from 'pino';
import type { Connection, Transaction } from '#server/platform/database/database.ts';

export interface Job {
  name: string;
  /** When to run it, in cron's notation. Such a job also runs at start, to catch up after downtime. */
  schedule?: string;
  /** How often a run that throws is tried again, each time after a longer wait. */
  retries?: number;
  /** `signal` aborts when the server stops. */
  run(signal: AbortSignal): Promise<void>;
}

/** A job runs on one server at a time, and however often it is asked for, at most one run waits. */
export interface JobQueue {
  /** `change` runs in the transaction that queues the job, so neither is stored without the other. */
  request(name: string, change?: (trx: Transaction) => Promise<unknown>): Promise<void>;
  /** From the moment it is requested until its run has ended. */
  isPending(name: string): Promise<boolean>;
  start(jobs: Job[], options: { schedules: boolean }): Promise<void>;
  stop(): Promise<void>;
}

const POLL_SECONDS = 5;
const WATCH_SECONDS = 10;
const HEARTBEAT_SECONDS = 20;
const LONGEST_RUN_SECONDS = 2 * 60 * 60;
const KEEP_FINISHED_SECONDS = 60 * 60;
const STOP_TIMEOUT_MS = 10_000;

export function createJobQueue({ kind, db, queueOptions }: Connection, log: Logger): JobQueue {
  const isShared = kind === 'postgres';
  const boss = new PgBoss({
    ...queueOptions,
    ...(isShared && { superviseIntervalSeconds: WATCH_SECONDS, monitorIntervalSeconds: WATCH_SECONDS }),
    maintenanceIntervalSeconds: KEEP_FINISHED_SECONDS,
  });
  boss.on('error', (err) => log.warn({ err }, 'The job queue met an error'));

  const stopping = new AbortController();
  const workers = new Map<string, string>();

  const queueFor = (job: Job): Omit<Queue, 'name'> => ({
    policy: 'stately',
    retryLimit: job.retries ?? 0,
    retryDelay: 30,
    retryBackoff: true,
    expireInSeconds: LONGEST_RUN_SECONDS,
    deleteAfterSeconds: KEEP_FINISHED_SECONDS,
    // Lets the other servers notice that the one running a job has died.
    ...(isShared && { heartbeatSeconds: HEARTBEAT_SECONDS }),
  });

  function wakeWorker(name: string) {
    const worker = workers.get(name);
    if (worker) boss.notifyWorker(worker);
  }

  const request: JobQueue['request'] = async (name, change) => {
    await db.transaction().execute(async (trx) => {
      await change?.(trx);
      await boss.send(name, null, { db: fromKysely(trx) });
    });
    wakeWorker(name);
  };

  /**
   * No other server has the embedded database, so a run that is active at start was cut short. This also
   * loads pg-boss's cache of the queue: a miss inside a transaction would wait for ever for the one connection.
   */
  async function failAbandonedRuns(name: string) {
    const active = (await boss.findJobs(name)).filter((run) => run.state === 'active');
    for (const run of active) await boss.fail(name, run.id);
  }

  async function work(job: Job) {
    const worker = await boss.work(job.name, { pollingIntervalSeconds: POLL_SECONDS }, async ([run]) => {
      try {
        await job.run(AbortSignal.any([stopping.signal, ...(run ? [run.signal] : [])]));
      } catch (err) {
        log.error({ err, job: job.name }, 'A job failed');
        // The queue stores what is thrown, and the error itself may hold query parameters.
        // oxlint-disable-next-line preserve-caught-error
        throw new Error('See the log');
      } finally {
        wakeWorker(job.name);
      }
    });
    workers.set(job.name, worker);
  }

  return {
    request,

    async isPending(name) {
      const runs = await boss.findJobs(name);
      return runs.some(({ state }) => state === 'created' || state === 'retry' || state === 'active');
    },

    async start(jobs, { schedules }) {
      await boss.start();
      for (const job of jobs) {
        await boss.createQueue(job.name, queueFor(job));
        if (!isShared) await failAbandonedRuns(job.name);
      }
      for (const job of jobs) {
        if (schedules && job.schedule) {
          await boss.schedule(job.name, job.schedule);
          await boss.send(job.name);
        }
        await work(job);
      }
    },

    async stop() {
      stopping.abort();
      await boss.stop({ timeout: STOP_TIMEOUT_MS });
    },
  };
}
