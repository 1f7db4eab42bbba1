import { existsSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { Kysely, PGliteDialect } from 'kysely';
import { fromPglite } from 'pg-boss';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';
import { TYPE_PARSERS, type Connection, type Snapshot, type Tables } from './database.ts';
import { lockFolder } from './folder-lock.ts';
import { snapshotInPlace } from './snapshot.ts';

/** Created under a temporary name, so that an interrupted start leaves nothing that looks like a database. */
async function createDatabase(folder: string) {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}

const folderIn = (dataDir: string) => path.join(dataDir, 'database');

export const hasEmbeddedDatabase = (dataDir: string) => existsSync(folderIn(dataDir));

async function openDatabase(folder: string) {
  const pglite = await PGlite.create(folder, { parsers: TYPE_PARSERS });
  return { pglite, db: new Kysely<Tables>({ dialect: new PGliteDialect({ pglite }) }) };
}

/** Reads from a copy, since a long read would block the one connection. The server waits only for the copying. */
function snapshotOfCopy(pglite: PGlite, folder: string): Snapshot {
  let copies = 0;
  return async (read) => {
    const copyFolder = path.join(`${folder}.copies`, String(++copies));
    try {
      await pglite.transaction(async (holding) => {
        await holding.exec('checkpoint');
        await cp(folder, copyFolder, { recursive: true });
      });
      const copy = await openDatabase(copyFolder);
      return await snapshotInPlace(copy.db)(read).finally(() => copy.pglite.close());
    } finally {
      await rm(copyFolder, { recursive: true, force: true });
    }
  };
}

async function openFolder(dataDir: string): Promise<Connection> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataDir);
  try {
    const folder = folderIn(dataDir);
    await rm(`${folder}.copies`, { recursive: true, force: true });
    if (!existsSync(folder)) await createDatabase(folder);

    const { pglite, db } = await openDatabase(folder);
    return {
      kind: 'embedded',
      db,
      snapshot: snapshotOfCopy(pglite, folder),
      queueOptions: { db: fromPglite(pglite), backend: 'pglite' },
      async close() {
        await pglite.close();
        await unlock();
      },
    };
  } catch (error) {
    await unlock();
    throw error;
  }
}

export async function openEmbedded(dataDir: string): Promise<Connection> {
  try {
    return await openFolder(dataDir);
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    // PGlite reports a fatal PostgreSQL error only as "Aborted()".
    if (cause instanceof WebAssembly.RuntimeError)
      throw new Failure('database_damaged', { folder: dataDir }, { cause });
    throw new Failure('data_folder_unusable', { folder: dataDir, reason: reasonOf(cause) }, { cause });
  }
}
