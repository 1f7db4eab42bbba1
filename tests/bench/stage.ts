import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { startPostgres } from '#tests/support/postgres.ts';
import { createAdmin, serve } from '#tests/support/server-process.ts';
import { removeFolder, TEST_SECRET_KEY } from '#tests/support/test-database.ts';
import { buildGroup } from './data/build.ts';
import { CONSOLE_TOKEN } from './data/console.ts';
import { show, timed } from './figures.ts';
import { ADMIN_EMAIL, type Group } from './groups.ts';
import { leanClient } from './http.ts';
import { startProgram } from './program.ts';

/** Only while the data is loaded. Measurements run on PostgreSQL's defaults. */
const FOR_LOADING = '-c fsync=off -c full_page_writes=off -c max_wal_size=4GB -c work_mem=256MB';

/** Long enough for the jobs that every start runs. */
const SETTLING_MS = 5000;

async function openDatabase(group: Group, folder: string, settings: string) {
  const postgres = group.isEmbedded ? undefined : await startPostgres({ folder, settings });
  const env = { POSTURE_SECRET_KEY: TEST_SECRET_KEY, POSTURE_DATABASE_URL: postgres?.url };
  return { env, close: async () => postgres?.halt() };
}

async function buildUnlessKept(group: Group, folder: string, consoleUrl: string) {
  const mark = path.join(folder, 'built');
  if (existsSync(mark)) return;

  await removeFolder(folder);
  await mkdir(folder);
  const { env, close } = await openDatabase(group, folder, FOR_LOADING);
  const time = await timed(() => buildGroup(group, { env, folder, consoleUrl })).finally(close);
  await writeFile(mark, '');
  show('Building the data', time / 1000, 's');
}

/** A group's data, the built server on it, and a simulated console. `only` picks calls by their name. */
export async function openStage(group: Group, folder: string, only: RegExp) {
  const stops: (() => Promise<unknown>)[] = [];
  async function close() {
    for (const stop of stops.toReversed()) await stop();
  }

  try {
    const vendor = await startProgram('console', String(group.hotels));
    stops.push(() => vendor.stop());
    await buildUnlessKept(group, folder, vendor.url);
    const database = await openDatabase(group, folder, '');
    stops.push(database.close);
    const token = await createAdmin(ADMIN_EMAIL, folder, database.env);
    // With none of the flags that tests give Node.
    const server = await serve(['--data', folder], database.env, []);
    stops.push(() => server.stop());

    const admin = server.clientWith(token);
    await pause(SETTLING_MS);
    await admin.waitForSync('sentinelone');
    return {
      group,
      only,
      folder,
      server,
      admin,
      get: leanClient(server.url, token),
      databaseUrl: database.env.POSTURE_DATABASE_URL,
      consoleSettings: { baseUri: vendor.url, apiKey: CONSOLE_TOKEN },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
