import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { TYPE_PARSERS } from './database.ts';
import { explainError } from './errors.ts';
import { withHeartbeat, type Session } from './heartbeat.ts';
import { statementNameOf } from './prepared.ts';

/** For a connection and a lock together. The app gives a call 10 s, so the refusal comes in time to be shown. */
export const LONGEST_WAIT_MS = 8000;
const SHORTEST_LOCK_WAIT_MS = 500;

/** After this, PostgreSQL ends the transaction of a server that has frozen or vanished, which frees its locks. */
const LONGEST_SILENCE_MS = 15_000;

const SESSION_SETTINGS = [
  `set lock_timeout = ${LONGEST_WAIT_MS}`,
  `set idle_in_transaction_session_timeout = ${LONGEST_SILENCE_MS}`,
  `set tcp_user_timeout = ${LONGEST_SILENCE_MS}`,
  // PostgreSQL compiles a query that looks costly, which takes longer than any of ours gains by it.
  'set jit = off',
].join(';');

function typeParsers() {
  const types = new pg.TypeOverrides();
  for (const [id, parse] of Object.entries(TYPE_PARSERS)) types.setTypeParser(Number(id), parse);
  return types;
}

/** Runs on each new connection before its first statement, and may refuse it. */
export type Admit = (client: pg.ClientBase) => Promise<void>;

function createPool(connectionString: string, max: number, log: Logger, admit?: Admit) {
  const pool = new pg.Pool({
    connectionString,
    max,
    // One stays open, and keeps any lock that `admit` took.
    min: 1,
    connectionTimeoutMillis: LONGEST_WAIT_MS,
    types: typeParsers(),
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, which its types omit.
    onConnect: (client) => client.query(SESSION_SETTINGS).then(() => admit?.(client)),
  });
  // Without listeners, a connection that the database drops would end the process.
  pool.on('error', (err) => log.warn({ err }, 'Lost an idle database connection'));
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/** How Kysely opens a transaction that may write. */
const BEGIN = 'begin';

/** Transactions have a pool of their own, so that those which wait for a lock cannot hold up reads. */
export function createPools(connectionString: string, log: Logger, admit?: Admit): PostgresPool {
  const statements = createPool(connectionString, 8, log, admit);
  const transactions = createPool(connectionString, 4, log, admit);

  /** Kysely asks for a connection before it says what for, so the first statement chooses the pool. */
  function lazyClient(): PostgresPoolClient {
    let connecting: Promise<Session> | undefined;
    let connected: Session | undefined;

    async function run(text: string, values: unknown[]) {
      const deadline = performance.now() + LONGEST_WAIT_MS;
      connecting ??= text === BEGIN ? transactions.connect().then(withHeartbeat) : statements.connect();
      connected = await connecting;
      if (text !== BEGIN) return connected.query({ name: statementNameOf(text), text, values });

      const lockWait = Math.max(SHORTEST_LOCK_WAIT_MS, Math.round(deadline - performance.now()));
      await connected.query({ text: `begin; set local lock_timeout = ${lockWait}` });
      return { command: 'BEGIN', rows: [] };
    }

    const query = (text: string, values: unknown[]) => run(text, values).catch(explainError);
    // Kysely would also pass cursors, but none is configured.
    return { query: query as unknown as PostgresPoolClient['query'], release: () => connected?.release() };
  }

  return {
    options: statements.options,
    connect: () => Promise.resolve(lazyClient()),
    async end() {
      await Promise.all([statements.end(), transactions.end()]);
    },
  };
}
