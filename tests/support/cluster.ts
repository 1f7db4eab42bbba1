import { afterAll } from 'vitest';
import { startPostgres } from './postgres.ts';
import { createAdmin, serve } from './server-process.ts';
import { TEST_SECRET_KEY } from './test-database.ts';

/** Built servers, started at the same moment on one new PostgreSQL. Await it at the top of a test file. */
export async function startCluster(size: number, extraEnv = {}) {
  const postgres = await startPostgres();
  const env = { POSTURE_DATABASE_URL: postgres.url, POSTURE_SECRET_KEY: TEST_SECRET_KEY, ...extraEnv };
  const started = await Promise.allSettled(Array.from({ length: size }, () => serve([], env)));
  const running = started.flatMap((start) => (start.status === 'fulfilled' ? [start.value] : []));
  afterAll(async () => {
    await Promise.all(running.map((server) => server.stop()));
    await postgres.stop();
  });
  for (const start of started) if (start.status === 'rejected') throw start.reason;

  const token = await createAdmin('admin@example.com', postgres.folder, env);
  const withAdmin = (server) => ({ ...server, admin: server.clientWith(token) });
  async function addServer() {
    const server = await serve([], env);
    running.push(server);
    return withAdmin(server);
  }
  return { postgres, addServer, servers: running.map(withAdmin) };
}
