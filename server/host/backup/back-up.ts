import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { constants, createGzip } from 'node:zlib';
import { sql } from 'kysely';
import type { Database, Snapshot } from '#server/platform/database/database.ts';
import { findInstallation } from '#server/platform/database/installation.ts';
import { appliedMigrations } from '#server/platform/database/migrate.ts';
import { writeWhole } from '#server/platform/disk/write-whole.ts';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';
import { encode, FORMAT, FORMAT_VERSION, readHeader, type Batch, type Header } from './format.ts';
import { readSequences, tablesInOrder } from './schema.ts';

const BATCH_CHARACTERS = 1024 * 1024;
const MOST_BATCH_ROWS = 2000;
/** A long run of small files says nothing about the size of the next ones. */
const MOST_FILE_ROWS = 8;
const SMALL_VALUE_BYTES = 16 * 1024;

async function headerOf(db: Database, now: Date): Promise<Header> {
  const migration = (await appliedMigrations(db)).at(-1);
  const installation = migration && (await findInstallation(db));
  if (!installation) throw new Failure('nothing_to_back_up');

  const { key_check, is_demo } = installation;
  const sequences = await readSequences(db);
  return {
    format: FORMAT,
    version: FORMAT_VERSION,
    created_at: now.toISOString(),
    migration,
    key_check,
    is_demo,
    sequences,
  };
}

/** Whether the table holds files. Their sizes are read without their bytes. */
async function holdsFiles(db: Database, table: string): Promise<boolean> {
  const { rows: columns } = await sql<{ name: string }>`
    select attname::text as name from pg_attribute
    where attrelid = quote_ident(${table})::regclass and atttypid = 'bytea'::regtype`.execute(db);
  if (columns.length === 0) return false;
  const sizes = sql.join(columns.map(({ name }) => sql`octet_length(${sql.ref(name)})`));
  const { rows } = await sql`
    select from ${sql.table(table)} where greatest(${sizes}) > ${sql.lit(SMALL_VALUE_BYTES)} limit 1`.execute(
    db,
  );
  return rows.length > 0;
}

/** Rows range from a few bytes to a picture, so each batch is sized from the previous one. */
async function* batchesOf(db: Database, table: string): AsyncGenerator<Batch> {
  const mostRows = (await holdsFiles(db, table)) ? MOST_FILE_ROWS : MOST_BATCH_ROWS;
  await sql`declare backup_rows cursor for select row_to_json(own)::text as json from ${sql.table(table)} own`.execute(
    db,
  );
  for (let size = 4; ;) {
    const fetched = await sql<{ json: string }>`fetch ${sql.lit(size)} from backup_rows`.execute(db);
    if (fetched.rows.length === 0) break;

    const rows = `[${fetched.rows.map((row) => row.json).join(',')}]`;
    yield { table, rows };
    size = Math.min(mostRows, 2 * size, Math.ceil((size * BATCH_CHARACTERS) / rows.length));
    await yieldToOthers();
  }
  await sql`close backup_rows`.execute(db);
}

async function* allBatches(db: Database): AsyncGenerator<Batch> {
  for (const table of await tablesInOrder(db)) yield* batchesOf(db, table);
}

/** A mistyped name must not overwrite a file that is not a backup. */
async function refuseToReplaceOthers(file: string) {
  const existing = await stat(file).catch(() => null);
  if (!existing || existing.size === 0) return;
  await readHeader(file).catch(() => {
    throw new Failure('backup_would_replace', { file });
  });
}

/** Writes the whole database as of one moment. The file appears only once it is complete and on disk. */
export async function backUp(snapshot: Snapshot, file: string, now: Date): Promise<void> {
  await refuseToReplaceOthers(file);
  const writeTo = (draft: string) =>
    snapshot(async (db) =>
      pipeline(
        encode(await headerOf(db, now), allBatches(db)),
        createGzip({ level: constants.Z_BEST_SPEED }),
        createWriteStream(draft, { mode: 0o600 }),
      ),
    );
  try {
    await writeWhole(file, writeTo);
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    throw new Failure('backup_not_written', { file, reason: reasonOf(cause) }, { cause });
  }
}
