import { createHash } from 'node:crypto';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { keyedSites } from '#server/connectors/threatspikelabs/site-keys.ts';
import { loadSettings } from '#server/engine/sources/settings-store.ts';
import { restore } from '#server/host/backup/restore.ts';
import { startServer } from '#server/host/start.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { apiClient } from '#tests/support/api-client.ts';
import { testClock } from '#tests/support/clock.ts';
import { startMailServer } from '#tests/support/mail-server.ts';
import { outlineOf, RELEASES } from '#tests/support/releases.ts';
import { createBlankDatabase, runOnPostgres } from '#tests/support/test-database.ts';

const log = pino({ level: 'error' });

/** The first is the manager's hotel, and the second the limited admin's. */
const [HARBOUR, BELLE] = [1, 2];

/** Puts the database back as the release left it, job queue included, with none of today's code. */
async function loadDump({ read }, { databaseUrl, dataDir }) {
  const dump = read('database.sql.gz');
  if (databaseUrl) {
    await runOnPostgres(databaseUrl, `drop schema if exists pgboss cascade; ${dump}`);
  } else {
    const pglite = await PGlite.create(path.join(dataDir, 'database'));
    // The dump is of PostgreSQL. Queues on the embedded database had no heartbeat.
    await pglite.exec(`${dump}; update pgboss.queue set heartbeat_seconds = null`);
    await pglite.close();
  }
}

const WAYS = [
  { way: 'migrated in place', fill: loadDump },
  {
    way: 'restored from its backup',
    fill: ({ pathOf }, settings) => restore(settings, pathOf('database.backup'), log),
  },
];

/** A mean's last digits depend on the order in which the database adds. */
const withRoundingSlack = (_key: string, value: unknown) =>
  typeof value === 'number' && !Number.isInteger(value) ? expect.closeTo(value, 8) : value;

describe.each(RELEASES)('the database of $name', (release) => {
  const recorded = JSON.parse(release.read('recorded.json.gz'), withRoundingSlack);
  const { tokens, lastIds } = recorded;
  // Needs attention has since gained the admin of one hotel and Harbour View's unmitigated threat. It leaves the drops
  // of the two capped hotels to their urgent findings. So its counts are the recorded ones, though their entries differ.

  describe.each(WAYS)('$way', ({ fill }) => {
    let database, smtp, server;
    const clientOf = (name: string) => apiClient(() => server.url, tokens[name]);
    const [admin, manager] = [clientOf('admin'), clientOf('manager')];

    beforeAll(async () => {
      database = await createBlankDatabase(inject('template'));
      smtp = await startMailServer();
      const settings = readSettings(
        { ...database.env, POSTURE_SMTP_URL: smtp.url, POSTURE_MAIL_FROM: 'posture@example.com' },
        { data: database.dataDir, port: '0' },
      );
      await fill(release, settings);
      // The clock stands where the release stopped, so no sync falls due and calls a vendor that is long gone.
      server = await startServer({ settings, log, clock: testClock(recorded.now), schedules: false });
    });
    afterAll(async () => {
      await server?.stop();
      await smtp?.stop();
      await database?.remove();
    });

    async function runJob(name: string) {
      const { jobs } = server.services;
      await jobs.request(name);
      await vi.waitUntil(async () => !(await jobs.isPending(name)), { timeout: 100_000, interval: 25 });
    }

    test.each(['admin', 'manager'])('gives the %s all that the release answered', async (name) => {
      for (const [call, answer] of Object.entries(recorded.answers[name]))
        expect.soft((await clientOf(name).send('GET', call)).body, call).toMatchObject(answer);
    });

    test('keeps its features, its thumbnail and its single sign-on identity', async () => {
      // This server is given no identity provider.
      const features = recorded.features.filter((feature) => feature !== 'sso');
      expect((await admin.get('/meta')).features).toEqual(expect.arrayContaining(features));
      const { thumbnail } = recorded.answers.admin[`/properties/${HARBOUR}`].property;
      const digest = createHash('sha256')
        .update(await manager.get(thumbnail))
        .digest('hex');
      expect(thumbnail).toContain(`version=${digest.slice(0, 12)}`);
      const identities = await server.services.db.selectFrom('sign_on_identities').selectAll().execute();
      expect(JSON.parse(JSON.stringify(identities))).toMatchObject(recorded.identities);
    });

    test('lets each old token do what it did, and no more', async () => {
      const statusOf = async (name, method, call) => (await clientOf(name).send(method, call)).status;
      expect(await statusOf('managerSession', 'GET', '/users/me')).toBe(200);
      expect(await statusOf('manager', 'GET', '/users')).toBe(403);
      expect(await statusOf('manager', 'GET', `/dashboard/${BELLE}`)).toBe(403);
      expect(await statusOf('readOnly', 'GET', '/users')).toBe(200);
      expect(await statusOf('readOnly', 'DELETE', `/properties/${HARBOUR}`)).toBe(403);
      expect(await statusOf('disabled', 'GET', '/users/me')).toBe(401);
      expect(await statusOf('deleted', 'GET', '/users/me')).toBe(401);
    });

    test('fills the ledger from the present facts, each finding open since its fault began', async () => {
      const { findings, whole_from } = await admin.get(`/findings?hotel=${HARBOUR}&limit=1000`);
      const { fixes, fading } = recorded.answers.admin[`/dashboard/${HARBOUR}/fixes`];
      const listed = [...fixes, ...fading].map(({ id, since }) => expect.objectContaining({ id, since }));
      expect(findings).toEqual(expect.arrayContaining(listed));

      const dayOf = (time: string) => server.services.calendar.dayOf(new Date(time));
      const today = dayOf(recorded.now);
      expect(findings.map(({ opened_at }) => dayOf(opened_at))).toEqual(
        findings.map(({ since }) => since ?? today),
      );
      expect([whole_from, findings.some(({ since }) => since < today)]).toEqual([today, true]);
    });

    test('opens the sealed credentials', async () => {
      const { services } = server;
      for (const [slug, settings] of Object.entries(recorded.settings)) {
        const connector = services.connectors.find(({ calls }) => calls.source.toLowerCase() === slug);
        expect(await loadSettings(services, connector)).toMatchObject(settings);
      }
      expect(await keyedSites(services, recorded.settings.threatspikelabs.apiUrl)).toMatchObject([
        { key: recorded.siteKey },
      ]);
    });

    test('sends the waiting mail once, and raises no old alert again', async () => {
      const runBoth = () => runJob('raise-alerts').then(() => runJob('mail-monthly-reports'));
      await runBoth();
      await vi.waitUntil(() => smtp.received.length >= recorded.waitingMail.length, { timeout: 60_000 });
      await runBoth();
      expect(outlineOf(smtp.received)).toEqual(recorded.waitingMail);
      expect(await admin.get('/alerts')).toMatchObject(recorded.answers.admin['/alerts']);
      // What the upgrade put in the ledger is urgent, but no news.
      expect((await admin.get('/attention')).urgent.findings).toMatchObject([
        { cap: 40 },
        { cap: 70 },
        { cap: null, hotel: { pid: HARBOUR } },
      ]);
      expect((await admin.get('/alerts')).urgent).toEqual([]);
    });

    test('scores today as the release did, in one league', async () => {
      await runJob('write-daily-records');
      expect((await admin.get('/leaderboard/leagues')).by_size).toBe(false);
      expect(await admin.get(`/dashboard/${HARBOUR}`)).toMatchObject(
        recorded.answers.admin[`/dashboard/${HARBOUR}`],
      );
    });

    test('keeps the admin of one hotel an admin, with their hotel rights', async () => {
      const limited = clientOf('limitedAdmin');
      expect((await limited.get('/users/me')).user).toMatchObject({
        role: 'admin',
        is_admin: true,
        property_rights: 'BEL',
      });
      expect((await admin.get('/attention')).listed_admins).toMatchObject([{ hotels: ['BEL'] }]);
      expect((await manager.get('/users/me')).user).toMatchObject({ role: 'manager', access_ends_on: null });
      expect((await limited.get('/users')).users).not.toEqual([]);
      const { property } = await limited.put(`/properties/${BELLE}`, { address: '3 New Street' });
      expect(property).toMatchObject({ code: 'BEL', address: '3 New Street' });
    });

    test('gives new records ids that no record has had, not even a deleted one', async () => {
      const hotel = await admin.createHotel('NEW');
      const { user } = await admin.post('/users', {
        firstname: 'New',
        lastname: 'User',
        email: 'new@example.com',
        property_rights: 'NEW',
      });
      const { quest } = await admin.post('/quests', {
        title: 'New',
        description: 'New',
        score: 1,
        properties: ['all'],
      });
      const { findings } = await manager.get(
        `/dashboard/${HARBOUR}/findings?source=sentinelOne&criterion=outOfDate`,
      );
      const { dispute } = await manager.post(`/dashboard/${HARBOUR}/disputes`, {
        finding_id: findings[0].id,
        kind: 'false_positive',
        reason: 'New',
      });
      for (const [kind, { pid }] of Object.entries({ hotel, user, quest, dispute }))
        expect(pid, kind).toBeGreaterThan(lastIds[kind]);

      const [newest] = (await admin.get('/audit')).entries;
      expect(newest.pid).toBeGreaterThan(recorded.answers.admin['/audit'].entries[0].pid);
    });
  });
});
