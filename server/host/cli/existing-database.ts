import { connect } from '#server/platform/database/connect.ts';
import type { Database } from '#server/platform/database/database.ts';
import { hasEmbeddedDatabase } from '#server/platform/database/embedded.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Settings } from '#server/platform/settings/settings.ts';

/** Runs `work` on the database as it is: none is created or upgraded. `missing` is the problem if there is none. */
export async function withExistingDatabase<Result>(
  settings: Settings,
  missing: string,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  if (!settings.databaseUrl && !hasEmbeddedDatabase(settings.dataDir)) throw new Failure(missing);
  const connection = await connect(settings, createLogger(settings.logLevel));
  return work(connection.db).finally(() => connection.close());
}
