import { sql } from 'kysely';
import type { Logger } from 'pino';
import { clearBackupFailure } from '#server/platform/database/backup-failure.ts';
import { connect } from '#server/platform/database/connect.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { appliedMigrations, migrate, MIGRATION_NAMES } from '#server/platform/database/migrate.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { readKeyFile } from '#server/platform/secrets/key-file.ts';
import { createVault } from '#server/platform/secrets/vault.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { readBatches, readHeader, type Header } from './format.ts';
import { setSequences, tablesInOrder, withCyclesDeferred } from './schema.ts';

/** What a server writes merely by starting. A database with nothing else in it counts as empty. */
const FIRST_START_TABLES = [
  'alert_settings',
  'events',
  'installation',
  'ledger',
  'scoring_models',
  'sources',
];

/** Reads the whole file, and refuses it unless this program, with this key, can restore it. */
export async function checkBackup(file: string, secretKey: string | null): Promise<Header> {
  const header = await readHeader(file);
  if (!MIGRATION_NAMES.includes(header.migration)) throw new Failure('backup_too_new');
  for await (const _ of readBatches(file));

  if (secretKey === null) throw new Failure('backup_needs_key');
  if (createVault(secretKey).keyCheck !== header.key_check) throw new Failure('backup_has_other_key');
  return header;
}

async function refuseUnlessEmpty(trx: Transaction, header: Header) {
  for (const table of await tablesInOrder(trx)) {
    if (FIRST_START_TABLES.includes(table)) continue;
    const { rows } = await sql`select from ${sql.table(table)} limit 1`.execute(trx);
    if (rows.length > 0) throw new Failure('restore_target_not_empty');
  }
  const isAhead = (await appliedMigrations(trx)).some((name) => name > header.migration);
  if (isAhead) throw new Failure('restore_target_ahead');
}

/** The rows go into the tables as they were when the backup was made, and are then migrated like any others. */
async function load(trx: Transaction, file: string, header: Header) {
  await refuseUnlessEmpty(trx, header);
  await migrate(trx, header.migration);
  for (const table of await tablesInOrder(trx)) {
    if (FIRST_START_TABLES.includes(table)) await sql`delete from ${sql.table(table)}`.execute(trx);
  }

  await withCyclesDeferred(trx, async () => {
    for await (const { table, rows } of readBatches(file)) {
      await sql`
      insert into ${sql.table(table)} overriding system value
      select * from json_populate_recordset(null::${sql.table(table)}, ${rows}::text::json)`.execute(trx);
    }
  });
  await setSequences(trx, header.sequences);
  await migrate(trx);
  await clearBackupFailure(trx);
}

/** Fills an empty database of either kind from a backup, in one transaction. Returns the backup's header. */
export async function restore(
  settings: Settings,
  file: string,
  log: Logger,
  beforeCommit?: (trx: Transaction, header: Header) => Promise<void>,
): Promise<Header> {
  const header = await checkBackup(file, settings.secretKey ?? (await readKeyFile(settings.dataDir)));
  const connection = await connect(settings, log);
  try {
    await connection.db.transaction().execute(async (trx) => {
      await load(trx, file, header);
      await beforeCommit?.(trx, header);
    });
    await sql`analyze`.execute(connection.db);
  } finally {
    await connection.close();
  }
  return header;
}
