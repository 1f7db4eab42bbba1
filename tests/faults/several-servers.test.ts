import { sql } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HEARTBEAT_MS } from '#server/platform/database/heartbeat.ts';
import { openPostgres } from '#server/platform/database/postgres.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { startCluster } from '#tests/support/cluster.ts';
import { eventually, leaveSyncHalfDone } from '#tests/support/crashes.ts';
import { runOnPostgres } from '#tests/support/test-database.ts';

const { postgres, servers, addServer } = await startCluster(3);
const [one, two, three] = servers;

test('servers that start together on a new database all come up', async () => {
  for (const { nobody } of servers) expect(await nobody.get('/health')).toEqual({ success: true });
  expect(await runOnPostgres(postgres.url, 'select version from scoring_models')).toEqual([{ version: 1 }]);
});

test('a code from one server signs in on another, and the limit on codes holds across all', async () => {
  const email = 'admin@example.com';
  const code = await one.codeAfter(email, () => one.nobody.post('/sign/code', { email }));
  const { token } = await two.nobody.post('/sign/verify', { email, code });
  expect((await three.clientWith(token).get('/users/me')).user.email).toBe(email);

  const asked = await Promise.all(
    [...servers, ...servers, ...servers].map(({ nobody }) => nobody.send('POST', '/sign/code', { email })),
  );
  expect(asked.filter(({ status }) => status === 200)).toHaveLength(5);
});

const lockWaits = async () =>
  (await runOnPostgres(postgres.url, 'select locktype from pg_locks where not granted')).map(
    (row) => row.locktype,
  );

/** Stops the server's process while its import holds the lock on scores. Gives the import's answer, still to come. */
async function freezeDuringImport(server) {
  const obstacle = new pg.Client(postgres.url);
  await obstacle.connect();
  await obstacle.query('begin; lock sites in exclusive mode');
  const file = Buffer.from('site,category,date\nHarbour,large-upload,2026-01-05');
  const answer = server.admin.send('POST', '/api/threatspikelabs/import', file);
  await eventually(async () => (await lockWaits()).includes('relation'));
  process.kill(server.pid, 'SIGSTOP');
  onTestFinished(() => void process.kill(server.pid, 'SIGCONT'));
  await obstacle.end();
  return { answer };
}

// Windows cannot freeze a process.
test.skipIf(process.platform === 'win32')(
  'a server that freezes during an import holds up edits only for a while, and reads not at all',
  async () => {
    const edit = (weight) =>
      two.admin.send('PATCH', '/api/fortinet/core/configuration', { api_scoring_weight: weight });
    const frozen = await freezeDuringImport(one);

    const answers = [];
    const edits = Array.from({ length: 10 }, async (_, index) => answers.push(await edit(index + 1)));
    await eventually(async () => (await lockWaits()).length >= 4);
    expect(await two.nobody.get('/health')).toEqual({ success: true });
    await two.admin.get('/dashboard/summary');
    expect(answers).toEqual([]);

    await Promise.all(edits);
    expect(answers).toMatchObject(edits.map(() => ({ status: 503, body: { code: 'database_busy' } })));
    await eventually(async () => (await edit(50)).status === 200);

    process.kill(one.pid, 'SIGCONT');
    expect(await frozen.answer).toMatchObject({ status: 503, body: { code: 'database_away' } });
    expect((await one.admin.get('/api/threatspikelabs/incidents')).total).toBe(0);
  },
);

test('a healthy server keeps its transaction from falling silent, and stops once it has ended', async () => {
  const connection = await openPostgres(postgres.url, createLogger('silent'));
  onTestFinished(() => connection.close());
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());

  await connection.db.transaction().execute(async (trx) => {
    const { rows } = await sql<{ pid: number }>`select pg_backend_pid() as pid`.execute(trx);
    const activity = `select state, state_change::text from pg_stat_activity where pid = ${rows[0].pid}`;
    for (let beats = 0; beats < 2; beats++) {
      await sql`select`.execute(trx);
      const [before] = await runOnPostgres(postgres.url, activity);
      await vi.advanceTimersByTimeAsync(HEARTBEAT_MS);
      await eventually(async () => {
        const [after] = await runOnPostgres(postgres.url, activity);
        return after.state === 'idle in transaction' && after.state_change !== before.state_change;
      });
    }
  });
  expect(vi.getTimerCount()).toBe(0);
});

test('a sync runs on one server at a time, and the others take over when that one is killed', async () => {
  // So that it is known which server takes the sync.
  await Promise.all([two.stop(), three.stop()]);
  const { vendor, before, shownBy } = await leaveSyncHalfDone(one.admin);
  onTestFinished(() => vendor.stop());
  const survivors = await Promise.all([addServer(), addServer()]);

  const asked = vendor.requests.length;
  for (const { admin } of survivors) {
    await admin.post('/api/sentinelone/sync');
    expect(await shownBy(admin)).toEqual(before);
  }
  expect(vendor.requests).toHaveLength(asked);

  await one.stop('SIGKILL');
  vendor.heal();
  const [{ admin }] = survivors;
  await eventually(async () => (await shownBy(admin)).agents === 34);
  expect((await admin.waitForSync('sentinelone')).last_error).toBeNull();

  // The first sync, the one that was killed, and one for both requests.
  const source = await runOnPostgres(
    postgres.url,
    "select started_generation from sources where source = 'sentinelOne'",
  );
  expect(source).toEqual([{ started_generation: 3 }]);
  expect(await runOnPostgres(postgres.url, 'select count(*)::integer from sentinelone_agents')).toEqual([
    { count: 34 },
  ]);
});
