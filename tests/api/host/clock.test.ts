import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { LINES_PER_TRANSACTION } from '#server/connectors/fortinet/storage/store.ts';
import { readBatches } from '#server/host/backup/format.ts';
import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { emitClosedMonths } from '#server/outputs/alerts/monthly-mail.ts';
import { raiseAlerts } from '#server/outputs/alerts/raise.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import { stateOf } from '#tests/support/database-state.ts';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { EXAMPLE_FIREWALL, logFile } from '#tests/support/fortinet.ts';
import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { startTestServer } from '#tests/support/test-server.ts';

// A Sunday, so that the week which the wrong clock judged first is still running.
const RIGHT = '2026-06-21T12:00:00.000Z';
const WRONG = '2026-08-10T12:00:00.000Z';

const server = await startTestServer({ now: RIGHT });
const { admin, clock, services } = server;
const { db } = services;
const { hotel, vendor } = await addExampleHotel(server);
const manager = await server.userOf(hotel.code);
const backups = path.join(server.database.dataDir, 'backups');

const records = async () => (await admin.get(`/dashboard/${hotel.pid}`)).metrics;
const weighDisks = () =>
  admin.send('PATCH', '/api/sentinelone/configuration/scores/diskencryption', { diskNotEncrypted: -0.5 });
const askForCode = () => server.nobody.send('POST', '/sign/code', { email: manager.user.email });
const addQuest = async (fields) =>
  (await admin.post('/quests', { description: 'Text', score: 1, properties: 'all', ...fields })).quest;

/** Every date or time column that holds a later day than today. */
async function columnsInFuture() {
  const { rows } = await sql<{ table: string; column: string }>`
    select table_name::text as table, column_name::text as column from information_schema.columns
    where table_schema = 'public' and data_type in ('date', 'timestamp with time zone') order by 1, 2`.execute(
    db,
  );
  const found = [];
  for (const { table, column } of rows) {
    const later = sql`select from ${sql.table(table)} where ${sql.ref(column)} >= '2026-06-22' limit 1`;
    if ((await later.execute(db)).rows.length > 0) found.push(`${table}.${column}`);
  }
  return found;
}

const academy = await defineSource(admin, { api_scoring_weight: 0, stale_after_days: 100 });
const importAna = (passed: string) => importRows(admin, academy, [`${hotel.code},Training,ana,${passed}`]);
await importAna('no');

await admin.patch('/account/subscription', { monthly_report: true });
await raiseAlerts(services);
const [before] = await records();

test('confirming a clock with no record ahead of it removes nothing', async () => {
  expect((await manager.get('/meta')).features).toContain('clock');
  expect(await admin.post('/clock/confirm')).toEqual({ success: true, removed_days: 0, backup: null });
  expect(await records()).toEqual([before]);
});

test('once a clock that ran ahead is corrected, no score is written, and everyone is told why', async () => {
  const byHand = await addQuest({ title: 'Marked by hand' });
  clock.set(WRONG);
  await emitClosedMonths(services);
  await raiseAlerts(services);
  clock.advance({ minutes: 20 });
  await raiseAlerts(services);
  for (const agent of vendor.world.agents) agent.lastActiveAt = clock.now();
  await admin.sync('sentinelone');
  // The second file no longer knows what the first mended.
  await importAna('yes');
  await importAna('yes');
  await admin.put(`/quests/${byHand.pid}/status`, { is_done: true });
  await admin.post('/account/tokens', { name: 'Made meanwhile' });
  for (let asked = 0; asked < 5; asked++) await askForCode();
  expect((await askForCode()).status).toBe(429);
  expect((await admin.get('/alerts')).alerts).toMatchObject([{ kind: 'stale' }]);
  expect((await manager.get('/clock')).behind).toBeNull();

  clock.set(RIGHT);
  const stored = await records();
  expect(stored).toHaveLength(51);
  expect((await manager.get('/clock')).behind).toEqual({
    today: '2026-06-21',
    newest_day: '2026-08-10',
    is_holding: true,
  });
  expect((await manager.get('/attention')).warnings).toMatchObject([{ problem: { code: 'clock_behind' } }]);
  expect(await weighDisks()).toMatchObject({
    status: 409,
    body: { code: 'clock_behind', message: expect.stringContaining('2026-08-10') },
  });
  expect((await admin.sync('sentinelone')).last_problem.code).toBe('clock_behind');
  await expect(services.scores.update()).rejects.toThrow('No score is written');
  expect(await records()).toEqual(stored);
});

test('a lock-out from the wrong clock’s time keeps nobody from signing in', async () => {
  expect((await askForCode()).status).toBe(200);
});

test('a long log file is refused before any of it is stored', async () => {
  const lines = Array.from({ length: 3 * LINES_PER_TRANSACTION }, (_, index) =>
    logLine({ firewall: EXAMPLE_FIREWALL, at: new Date(Date.parse(WRONG) - index * 1000), level: 'warning' }),
  );
  const state = await stateOf(db);
  expect((await admin.send('POST', '/api/fortinet/import', logFile(...lines))).body.code).toBe(
    'clock_behind',
  );
  expect(await stateOf(db)).toEqual(state);
});

test('confirming removes nothing if the backup fails', async () => {
  await writeFile(backups, 'In the way');
  const state = await stateOf(db);
  expect((await admin.send('POST', '/clock/confirm')).body.code).toBe('backup_not_written');
  expect(await stateOf(db)).toEqual(state);
  await rm(backups);
});

test('confirming backs up, leaves nothing in the future, and scoring resumes', async () => {
  expect(await columnsInFuture()).toEqual(
    expect.arrayContaining([
      'judged_weeks.sunday',
      'monthly_totals.last_day',
      'quest_completions.done_on',
      'rate_limits.resets_at',
      'sites.arrived_at',
      'subscriptions.next_report',
    ]),
  );
  await sql`update pgboss.version set cron_on = now() + interval '1 year'`.execute(db);

  const { removed_days, backup } = await admin.post('/clock/confirm');
  expect([removed_days, path.dirname(backup)]).toEqual([50, backups]);
  const savedDays = [];
  for await (const { table, rows } of readBatches(backup)) {
    if (table === 'daily_records') savedDays.push(...JSON.parse(rows));
  }
  expect(savedDays).toHaveLength(51);
  expect((await admin.get('/audit?search=clock-confirmed')).entries[0].after).toEqual({
    removed_days,
    backup,
  });

  expect(await columnsInFuture()).toEqual([
    'audit_entries.at',
    'findings.due_on',
    'findings.fades_on',
    'tokens.expires_at',
  ]);
  expect(await db.selectFrom('judged_weeks').selectAll().execute()).toEqual([]);
  expect((await sql`select from pgboss.version where cron_on > now()`.execute(db)).rows).toEqual([]);
  expect((await admin.get('/alerts')).alerts).toEqual([]);
  expect((await manager.get('/clock')).behind).toBeNull();

  expect((await admin.get(`/findings?status=all&source=${academy.id}`)).findings).toMatchObject([
    { closed_as: 'fixed', closed_at: RIGHT },
  ]);

  const [today, ...others] = await records();
  expect([today.day, others]).toEqual(['2026-06-21', []]);
  // The quest that was marked by hand is kept, and adds its point.
  expect(today.metric_overall_score).toBeCloseTo(before.metric_overall_score + 1, 1);
  expect((await weighDisks()).status).toBe(200);
  expect((await admin.sync('sentinelone')).last_error).toBeNull();
});

test('a clock that is under a day behind is told of, but stops nothing', async () => {
  const behindAt = async (time: string) => {
    clock.set(time);
    return (await manager.get('/clock')).behind;
  };
  clock.set('2026-06-22T11:00:00Z');
  await services.scores.update();

  expect(await behindAt('2026-06-21T23:50:00Z')).toBeNull();
  expect(await behindAt('2026-06-21T10:59:00Z')).toMatchObject({ is_holding: true });
  expect(await behindAt('2026-06-21T11:00:00Z')).toMatchObject({ is_holding: false });
  expect((await weighDisks()).status).toBe(200);
  expect(await behindAt('2026-06-20T23:59:00Z')).toMatchObject({ is_holding: true });
});

test('for a day after a leap forward, what expires goes by the time before it', async () => {
  clock.set('2026-06-23T12:00:00Z');
  await trustedNow(services);
  clock.advance({ hours: 24 });
  const beforeLeap = await trustedNow(services);
  expect(beforeLeap).toEqual(clock.now());

  clock.advance({ days: 365 });
  expect(await trustedNow(services)).toEqual(beforeLeap);
  clock.advance({ hours: 23 });
  expect(await trustedNow(services)).toEqual(beforeLeap);
  clock.advance({ hours: 1 });
  expect(await trustedNow(services)).toEqual(clock.now());

  clock.set('2026-06-25T12:00:00Z');
  expect(await trustedNow(services)).toEqual(clock.now());
});

test('a leap forward costs no event, alert or token until a day has passed', async () => {
  vendor.world.threats[0] = { ...vendor.world.threats[0], isResolved: true, updatedAt: clock.now() };
  await admin.post('/account/tokens', { name: 'Script' });
  await admin.sync('sentinelone');
  await db.insertInto('alerts').values({ kind: 'cap', source: null, raised_at: clock.now() }).execute();
  // As after a later sync, so that no held score rests on the threat.
  await db
    .updateTable('sites')
    .set({ arrived_at: new Date('2026-09-01') })
    .execute();

  async function leftAfterExpiry() {
    for (const job of ['expire-old-events', 'forget-expired-sign-ins']) await server.runJob(job);
    await raiseAlerts(services);
    const { rows } = await sql`select
      (select count(*) from sentinelone_threats) as threats,
      (select count(*) from alerts where kind = 'cap') as alerts,
      (select count(*) from tokens where name = 'Script') as tokens`.execute(db);
    return rows[0];
  }
  clock.advance({ days: 400 });
  expect(await leftAfterExpiry()).toEqual({ threats: 1, alerts: 1, tokens: 1 });
  clock.advance({ days: 1 });
  expect(await leftAfterExpiry()).toEqual({ threats: 0, alerts: 0, tokens: 0 });
});
