import path from 'node:path';
import { sql } from 'kysely';
import { afterAll, expect, inject, onTestFinished, test } from 'vitest';
import { backUp } from '#server/host/backup/back-up.ts';
import { restore } from '#server/host/backup/restore.ts';
import { startServer } from '#server/host/start.ts';
import { connect } from '#server/platform/database/connect.ts';
import { migrate } from '#server/platform/database/migrate.ts';
import { createLogger } from '#server/platform/log/logger.ts';
import { createVault } from '#server/platform/secrets/vault.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { eventually } from '#tests/support/crashes.ts';
import { addCleanHotel, reportIncident } from '#tests/support/incidents.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { createBlankDatabase, createTestDatabase, TEST_SECRET_KEY } from '#tests/support/test-database.ts';
import { ADMIN_EMAIL, startTestServer } from '#tests/support/test-server.ts';

/** Two alerts and a report wait in the outbox. The third alert was being sent when the server died. */
const RELEASED_ROWS = [
  `insert into installation (is_demo, key_check, created_at)
    values (false, '${createVault(TEST_SECRET_KEY).keyCheck}', now())`,
  `insert into properties (code, name, color, address, created_at, updated_at)
    values ('OLD', 'Old', '#000', 'Here', now(), now())`,
  `insert into users (uid, firstname, lastname, email, is_admin, is_active, has_all_hotels, created_at)
    values ('ada', 'Ada', 'Admin', '${ADMIN_EMAIL}', true, true, true, now())`,
  `insert into subscriptions values (1, true, '2026-07-01')`,
  `insert into alerts (kind, raised_at) select 'cap', '2026-06-16' from generate_series(1, 3)`,
  `insert into alert_hotels select id, 1, '{"score": 70, "cap": 70}' from alerts`,
  `insert into outbox (user_id, alert_id, report_month, is_claimed, queued_at, next_try_at)
    select 1, alert_id, month::date, is_claimed, '2026-06-16', '2026-06-16'
    from (values (1, null, false), (2, null, false), (3, null, true), (null, '2026-06-01', false))
      as waiting (alert_id, month, is_claimed)`,
];

const log = createLogger('error');

async function createReleasedDatabase() {
  const database = await createBlankDatabase(inject('template'));
  const connection = await connect(readSettings(database.env, { data: database.dataDir }), log);
  await migrate(connection.db, '017-totals-and-orders');
  for (const statement of RELEASED_ROWS) await sql.raw(statement).execute(connection.db);
  await connection.close();
  return database;
}

const smtp = await startMailServer();
afterAll(() => smtp.stop());
const env = { POSTURE_SMTP_URL: smtp.url };
const server = await startTestServer({ env, database: await createReleasedDatabase() });
const { admin, clock } = server;
const hotel = await addCleanHotel(admin, 'A');

const takeSubjects = () => smtp.received.splice(0).map(({ subject }) => subject);
const untilDelivered = ({ db }) =>
  eventually(async () => (await db.selectFrom('events').select('id').execute()).length === 0);

test('mail that waited in the released outbox is sent once', async () => {
  async function sendAll() {
    for (const job of ['raise-alerts', 'mail-monthly-reports']) await server.runJob(job);
    return takeSubjects();
  }
  expect(await sendAll()).toEqual([
    'Old is capped at 70, and 1 more alert',
    'Your security report for June 2026',
  ]);
  expect(await sendAll()).toEqual([]);
});

test('waiting mail is in a backup, and is sent when the restored server starts', async () => {
  smtp.state.isDown = true;
  await reportIncident(admin, hotel, 'lateral-movement', { at: clock.now() });
  await server.runJob('raise-alerts');
  const file = path.join(server.database.dataDir, 'waiting.backup');
  await backUp(server.services.snapshot, file, clock.now());

  const target = await createTestDatabase(inject('template'));
  onTestFinished(target.remove);
  const settings = readSettings({ ...target.env, ...env }, { data: target.dataDir });
  const options = { settings, clock, log, listen: false };
  // A server that has only started counts as empty, even if it stopped with its first rescoring undelivered.
  const idle = await startServer({ ...options, schedules: false });
  await idle.services.scores.update().finally(idle.stop);
  await restore(settings, file, log);

  // The first server is stopped meanwhile, or on a slow machine its own retry would send the mail too.
  await server.restart(async () => {
    smtp.state.isDown = false;
    const restored = await startServer(options);
    await untilDelivered(restored.services).finally(restored.stop);
    expect(takeSubjects()).toEqual(['Urgent at Hotel A: Lateral movement on A']);
  });
});

test('a start sends what waits for a retry, and undoes what an earlier version set in the queue', async () => {
  const query = async (text: string) => (await sql.raw(text).execute(server.services.db)).rows;
  await query(
    `insert into pgboss.schedule (name, cron, timezone) values ('raise-alerts', '* * * * *', 'UTC')`,
  );
  await query(`update pgboss.queue set retry_limit = 7 where name = 'raise-alerts'`);
  server.options.schedules = true;
  await server.restart();

  await untilDelivered(server.services);
  expect(takeSubjects()).toEqual(['Urgent at Hotel A: Lateral movement on A']);
  const scheduled = await query('select name from pgboss.schedule');
  expect(scheduled).toContainEqual({ name: 'write-daily-records' });
  expect(scheduled).not.toContainEqual({ name: 'raise-alerts' });
  expect(await query(`select retry_limit from pgboss.queue where name = 'raise-alerts'`)).toEqual([
    { retry_limit: 0 },
  ]);
});

test('a rescoring alone raises its alert and mails it, and leaves no event behind', async () => {
  await reportIncident(admin, hotel, 'ransomware-threat-actor-detected', { at: clock.now() });
  await untilDelivered(server.services);
  expect(takeSubjects()).toEqual(['Urgent at Hotel A: Ransomware threat actor detected on A']);
});

test('a stop withdraws a mail that the mail server has not asked for yet, and the next start sends it', async () => {
  const isHeld = new Promise<void>((resolve) => {
    smtp.state.beforeRecipient = () => new Promise(() => resolve());
  });
  await reportIncident(admin, await addCleanHotel(admin, 'B'), 'lateral-movement', { at: clock.now() });
  await isHeld;
  await server.restart(async () => void (smtp.state.beforeRecipient = async () => {}));
  await untilDelivered(server.services);
  expect(takeSubjects()).toEqual(['Urgent at Hotel B: Lateral movement on B']);
});
