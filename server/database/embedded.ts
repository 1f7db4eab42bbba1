import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { Kysely, PGliteDialect } from 'kysely';
import { fromPglite } from 'pg-boss';
import { Failure, reasonOf } from '#server/problems/failure.ts';
import { TYPE_PARSERS, type Connection, type Tables } from './database.ts';
import { lockFolder } from './folder-lock.ts';

/** Made under another name, so that a start that is killed half-way leaves nothing that looks like a database. */
async function createDatabase(folder: string) {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}

async function openFolder(dataDir: string): Promise<Connection> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataDir);
  try {
    const folder = path.join(dataDir, 'database');
    if (!existsSync(folder)) await createDatabase(folder);

    const pglite = await PGlite.create(folder, { parsers: TYPE_PARSERS });
    return {
      kind: 'embedded',
      db: new Kysely<Tables>({ dialect: new PGliteDialect({ pglite }) }),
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
    throw new Failure('data_folder_unusable', { folder: dataDir, reason: reasonOf(cause) }, { cause });
  }
}
