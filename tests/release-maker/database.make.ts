import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test, vi } from 'vitest';
import { startIdentityProvider } from '#tests/support/identity-provider.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { postgresProgram } from '#tests/support/postgres.ts';
import { outlineOf } from '#tests/support/releases.ts';
import { runOnPostgres } from '#tests/support/test-database.ts';
import { callsToRecord } from './calls.ts';
import { fixture, releasedHelper } from './checkout.ts';
import { liveStory, STORY_BEGINS } from './story.ts';
import { SITE_KEY } from './vendors.ts';

const { startTestServer } = await releasedHelper('test-server.ts');
const { runCommand } = await releasedHelper('server-process.ts');

const smtp = await startMailServer();
const provider = await startIdentityProvider();
const server = await startTestServer({
  now: STORY_BEGINS,
  env: { POSTURE_SMTP_URL: smtp.url, ...provider.env },
});
provider.register(server.url);
afterAll(() => smtp.stop().then(() => provider.stop()));
const { env } = server.database;
const query = (statement: string) => runOnPostgres(env.POSTURE_DATABASE_URL, statement);

/** Leaves the job queue as a real server does: with its schedules, and each job run once. */
async function runSchedules() {
  await server.restart(async () => void (server.options.schedules = true));
  const isIdle = async () => (await query("select from pgboss.job where state < 'completed'")).length === 0;
  await vi.waitUntil(isIdle, { timeout: 100_000, interval: 250 });
  server.options.schedules = false;
}

/** Refusals are left out: who may do what is for the access tests. */
async function answersTo(token: string, calls: string[]) {
  const answers = {};
  for (const call of calls) {
    const { status, body } = await server.clientWith(token).send('GET', call);
    expect([200, 403, 404], `${call}: ${body.message}`).toContain(status);
    if (status === 200) answers[call] = body;
  }
  return answers;
}

/** Plain statements, which the embedded database can run too. */
function dumpDatabase() {
  const flags = ['--no-owner', '--no-privileges', '--rows-per-insert=500', env.POSTURE_DATABASE_URL];
  const dump = execFileSync(postgresProgram('pg_dump'), flags, { encoding: 'utf8', maxBuffer: Infinity });
  return dump.replaceAll(/^\\(?:un)?restrict .*$/gm, '');
}

test('database.sql.gz, database.backup and recorded.json.gz', async () => {
  const { tokens, settings, lastIds } = await liveStory(server, smtp, provider);
  await runSchedules();

  const calls = await callsToRecord(server.admin);
  const answers = {
    admin: await answersTo(tokens.admin, calls),
    manager: await answersTo(tokens.manager, calls),
  };
  expect(answers.admin['/leaderboard/medals?year=2026&month=5'].medals).not.toEqual([]);
  const { features } = await server.nobody.get('/meta');
  const identities = await query('select * from sign_on_identities');

  await server.restart(async () => {
    await writeFile(fixture('database.sql.gz'), gzipSync(dumpDatabase()));
    expect(await runCommand(['backup', fixture('database.backup')], env)).toMatchObject({ exitCode: 0 });
  });

  // What the release itself sends once the mail server is back.
  smtp.received.splice(0);
  smtp.state.isDown = false;
  for (const job of ['raise-alerts', 'mail-monthly-reports']) await server.runJob(job);
  const waitingMail = outlineOf(smtp.received);
  expect(waitingMail).toHaveLength(4);

  const now = server.clock.now();
  const recorded = {
    now,
    tokens,
    settings,
    siteKey: SITE_KEY,
    lastIds,
    features,
    identities,
    waitingMail,
    answers,
  };
  await writeFile(fixture('recorded.json.gz'), gzipSync(JSON.stringify(recorded)));
});
