import { Kysely, PostgresDialect, sql } from 'kysely';
import type { Logger } from 'pino';
import { UNSEEN_DISK } from '#server/platform/disk/space.ts';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';
import type { Connection, Database, Tables } from './database.ts';
import { createPools, LONGEST_WAIT_MS, type Admit } from './pools.ts';
import { snapshotInPlace } from './snapshot.ts';

async function checkServer(db: Database) {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`
    .execute(db)
    .catch((cause: unknown) => {
      throw new Failure('database_unreachable', { reason: reasonOf(cause) }, { cause });
    });
  const encoding = rows[0]?.server_encoding ?? '';
  if (encoding !== 'UTF8') throw new Failure('database_not_utf8', { encoding });
}

export async function openPostgres(
  connectionString: string,
  log: Logger,
  admit?: Admit,
): Promise<Connection> {
  const pool = createPools(connectionString, log, admit);
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  try {
    await checkServer(db);
  } catch (error) {
    await pool.end();
    throw error;
  }
  return {
    kind: 'postgres',
    db,
    disk: UNSEEN_DISK,
    snapshot: snapshotInPlace(db),
    queueOptions: { connectionString, connectionTimeoutMillis: LONGEST_WAIT_MS, max: 4 },
    close: () => pool.end(),
  };
}
