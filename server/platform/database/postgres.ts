import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';
import { TYPE_PARSERS, type Connection, type Tables } from './database.ts';
import { withStatementNames } from './prepared.ts';
import { snapshotInPlace } from './snapshot.ts';

const CONNECT_TIMEOUT_MS = 8000;

function typeParsers() {
  const types = new pg.TypeOverrides();
  for (const [id, parse] of Object.entries(TYPE_PARSERS)) types.setTypeParser(Number(id), parse);
  return types;
}

/** PostgreSQL compiles a query that looks costly, which takes longer than any of ours gains by it. */
const skipCompiling = (client: pg.ClientBase) => client.query('set jit = off');

async function checkServer(pool: pg.Pool) {
  const { rows } = await pool
    .query<{ server_encoding: string }>('show server_encoding')
    .catch((cause: unknown) => {
      throw new Failure('database_unreachable', { reason: reasonOf(cause) }, { cause });
    });
  const encoding = rows[0]?.server_encoding ?? '';
  if (encoding !== 'UTF8') throw new Failure('database_not_utf8', { encoding });
}

export async function openPostgres(connectionString: string, log: Logger): Promise<Connection> {
  const options = { connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS };
  // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, which its types omit.
  const pool = new pg.Pool({ ...options, types: typeParsers(), onConnect: skipCompiling });
  // Without listeners, a connection that the database drops would end the process.
  pool.on('error', (err) => log.warn({ err }, 'Lost an idle database connection'));
  pool.on('connect', (client) => client.on('error', () => {}));

  try {
    await checkServer(pool);
  } catch (error) {
    await pool.end();
    throw error;
  }
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: withStatementNames(pool) }) });
  return {
    kind: 'postgres',
    db,
    snapshot: snapshotInPlace(db),
    queueOptions: { ...options, max: 4 },
    close: () => pool.end(),
  };
}
