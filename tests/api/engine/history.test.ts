import path from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { sql } from 'kysely';
import { expect, inject, onTestFinished, test } from 'vitest';
import { addFormulaGuard } from '#contract/formula-guard.ts';
import { confine } from '#server/api/access/confine.ts';
import { readMachinesWholeFrom, setMachinesWholeFrom } from '#server/engine/history/machines.ts';
import { hotelsInPeriod, userEmailAt, userNameAt } from '#server/engine/history/names.ts';
import { backUp } from '#server/host/backup/back-up.ts';
import { restore } from '#server/host/backup/restore.ts';
import { openServices } from '#server/host/open-services.ts';
import { findingsFile } from '#server/outputs/evidence/files/findings.ts';
import { machinesFile } from '#server/outputs/evidence/files/machines.ts';
import { withNames } from '#server/outputs/evidence/files/names.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { addGroup } from '#tests/support/ledger/group.ts';
import { createTestDatabase } from '#tests/support/test-database.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer({ env: { POSTURE_FINDINGS_RETENTION_MONTHS: '1' } });
const { admin, clock } = server;
const { db, calendar, log } = server.services;
const { hotels, agents, steps } = await addGroup(server);
const [one, two] = hotels;
const [FIRST, LAST] = ['2026-06-17', '2026-06-26'];

async function filesOf(from: string, to: string, database = db) {
  const [start, end] = [calendar.startOf(from), calendar.endOf(to)];
  const scope = await withNames({ db: database, calendar, from, to, start, end });
  return {
    machines: await text(machinesFile(scope).chunks),
    findings: await text(findingsFile(scope).chunks),
  };
}
const rowsOf = (csv: string): Record<string, string>[] => parse(csv, { columns: true, bom: true });
const machinesOf = async (from: string, to = from) => rowsOf((await filesOf(from, to)).machines);
const named = (rows, name: string) => rows.filter((row) => row.name === name);
const today = () => calendar.dayOf(clock.now());

async function link(site: string, hotel: string | null) {
  const { sites } = await admin.get(`/api/sites?type=sentinelOne&search=${site}`);
  await admin.put(`/api/sites/${sites[0].pid}`, { link_to: hotel });
}

async function expectListToAgree(csv: string) {
  const { findings } = await admin.get(`/findings?as_of=${LAST}&limit=1000`);
  const open = rowsOf(csv).filter(({ status }) => status === 'open');
  const listed = findings.map(({ pid, hotel, id, criterion, subject, detail, severity, due_on }) => ({
    pid: String(pid),
    hotel_name: hotel.name,
    due_on: due_on ?? '',
    id,
    criterion,
    subject: addFormulaGuard(subject),
    detail,
    severity,
  }));
  const byPid = (rows) => rows.toSorted((a, b) => a.pid - b.pid);
  expect(open.length).toBeGreaterThan(10);
  expect(byPid(open)).toMatchObject(byPid(listed));
}

await steps.detectThreat(3, 1);
await steps.detectThreat(4, 1);
clock.advance({ days: 1, hours: 6 });
agents[0].isEncrypted = true;
agents[10].isDecommissioned = true;
await steps.syncEndpoints();
clock.set(`${LAST}T12:00:00Z`);
Object.assign(agents[3].threats[0], { isResolved: true, updatedAt: clock.now() });
Object.assign(agents[5], { lastActiveAt: new Date('2026-05-01') });
agents[1].name = '=FRONT';
await steps.syncEndpoints();
clock.advance({ days: 1 });
const taken = await filesOf(FIRST, LAST);

test('machines are as at the end of the period, or when they left', () => {
  const machines = rowsOf(taken.machines);
  expect(machines).toHaveLength(12);
  expect(named(machines, 'PC-0')).toEqual([
    {
      hotel_pid: String(one.pid),
      hotel_code: 'ONE',
      hotel_name: one.name,
      source: 'sentinelOne',
      id: `'${agents[0].id}`,
      name: 'PC-0',
      type: 'desktop',
      operating_system: 'Windows 11 Pro',
      agent_version: '24.2.3.471',
      status: 'present',
      left_at: '',
      disk_encrypted: 'true',
      agent_up_to_date: 'true',
      applications_scanned: 'true',
      doubt: '',
    },
  ]);
  expect(named(machines, "'=FRONT")).toMatchObject([{ disk_encrypted: 'false' }]);
  expect(named(machines, 'PC-10')).toMatchObject([
    {
      status: 'left',
      left_at: '2026-06-18T18:00:00.000Z',
      disk_encrypted: 'true',
      agent_up_to_date: 'false',
    },
  ]);
  expect(named(machines, 'PC-5')).toMatchObject([
    { doubt: 'not_seen', disk_encrypted: 'unknown', agent_up_to_date: 'false' },
  ]);
});

test('while its source is stale, nothing about a machine is in order, and a fault stays one', async () => {
  const machines = await machinesOf('2026-06-22');
  expect(named(machines, 'PC-10'), 'it had left').toEqual([]);
  expect(machines.flatMap(Object.values)).not.toContain('true');
  expect(named(machines, 'PC-1')).toMatchObject([
    { doubt: 'source_stale', disk_encrypted: 'false', agent_up_to_date: 'unknown' },
  ]);
});

test('findings tell how each spell stood at the end, and only a fix has a time', async () => {
  const find = (subject, criterion, csv = taken.findings) =>
    rowsOf(csv).filter((row) => row.subject === subject && row.criterion === criterion);
  expect(find('PC-0', 'diskNotEncrypted')).toMatchObject([
    { status: 'closed', closed_as: 'fixed', days_to_fix: '1.25', due_on: '2026-07-17', on_time: 'true' },
  ]);
  expect(find('PC-3', 'notResolved')).toMatchObject([{ days_to_fix: '9', on_time: 'false' }]);
  expect(find('PC-4', 'notResolved')).toMatchObject([{ status: 'open', days_to_fix: '', on_time: 'false' }]);
  expect(find('PC-2', 'diskNotEncrypted')).toMatchObject([{ status: 'open', on_time: '' }]);
  expect(find('PC-10', 'outOfDate')).toMatchObject([{ closed_as: 'retired', days_to_fix: '', on_time: '' }]);
  expect(find('PC-0', 'diskNotEncrypted', (await filesOf(FIRST, FIRST)).findings)).toMatchObject([
    { status: 'open', closed_at: '', closed_as: '', days_to_fix: '' },
  ]);
  expect(find('PC-0', 'diskNotEncrypted', (await filesOf(LAST, LAST)).findings)).toEqual([]);
  await expectListToAgree(taken.findings);
});

test('a sync that changes nothing writes no machine', async () => {
  const places = async () => (await sql`select ctid::text from machine_spells order by id`.execute(db)).rows;
  const before = await places();
  await steps.syncEndpoints();
  expect(await places()).toEqual(before);
});

const LATER_CHANGES = {
  async 'fixes, and machines renamed, rated anew or gone'() {
    Object.assign(agents[2], { isEncrypted: true, name: 'BAR' });
    Object.assign(agents[4], { risks: ['critical'], name: 'SPA' });
    Object.assign(agents[4].threats[0], { name: 'renamed', isMitigated: true, updatedAt: clock.now() });
    // Its finding gets another id.
    agents[5].isUpToDate = false;
    agents[11].isDecommissioned = true;
    await steps.syncEndpoints();
  },
  async 'a second renaming on the same day, and a third on the next'() {
    agents[4].name = 'POOL';
    await steps.syncEndpoints();
    clock.advance({ days: 1 });
    agents[4].name = 'GYM';
    await steps.syncEndpoints();
  },
  async 'a dispute, an acknowledgement, new due days and a deleted group'() {
    const { findings } = await admin.get('/findings?severity=urgent');
    await admin.post(`/findings/${findings[0].pid}/acknowledge`, { note: 'On it' });
    await steps.upholdDispute(1);
    await admin.patch('/findings/settings', { medium_days: 10 });
    const { groups } = await admin.get('/api/manual-entries/groups');
    await admin.delete(`/api/manual-entries/groups/${groups[0].pid}`);
  },
  async 'a site moved, and hotels renamed, recoded, closed, sold and added'() {
    await link('East', two.name);
    await admin.put(`/properties/${one.pid}`, { name: 'First', code: 'UNO', status: 'closed' });
    await admin.post('/properties/import', Buffer.from('Code,Name,Address\nTWO,Second,Here\nNEW,New,There'));
    await admin.put(`/properties/${two.pid}`, { status: 'sold' });
  },
};

test.each(Object.keys(LATER_CHANGES))('the same bytes come after %s', async (name) => {
  const before = await filesOf(today(), today());
  await LATER_CHANGES[name]();
  expect(await filesOf(today(), today())).not.toEqual(before);
  expect(await filesOf(FIRST, LAST)).toEqual(taken);
  await expectListToAgree(taken.findings);
});

test('each past day has the name that its end had', async () => {
  const subjectIn = async (query) =>
    (await admin.get(`/findings?machine=${agents[4].id}&application=Reader 1&${query}`)).findings[0].subject;
  const subjects = await Promise.all([`as_of=${LAST}`, 'as_of=2026-06-27', 'status=all'].map(subjectIn));
  expect(subjects).toEqual(['PC-4', 'POOL', 'GYM']);
});

test('machines follow a link, a sale and its taking back', async () => {
  const statusesOf = async (name) =>
    named(await machinesOf(today()), name).map((row) => `${row.hotel_code} ${row.status}`);
  expect(await statusesOf('BAR')).toEqual(['UNO left', 'TWO left']);
  clock.advance({ days: 1 });
  const period = { first: today(), last: today() };
  expect((await hotelsInPeriod(db, calendar, period)).map(({ code }) => code)).toEqual(['UNO', 'NEW']);
  await admin.put(`/properties/${two.pid}`, { status: 'open' });
  expect(await statusesOf('BAR')).toEqual(['TWO present']);
});

test('a user keeps the name and address of each moment, through an edit, an import and a deletion', async () => {
  const { user } = await server.userOf('all', { firstname: 'Ann', email: 'ann@example.com' });
  const moments = [];
  for (const change of [
    () => admin.put(`/users/${user.pid}`, { email: 'anna@example.com' }),
    () =>
      admin.post(
        '/users/import?update=true',
        Buffer.from('Email,First name,Last name,property_rights\nanna@example.com,Anna,Lind,all'),
      ),
    () => admin.delete(`/users/${user.pid}`),
  ]) {
    moments.push(clock.now());
    clock.advance({ minutes: 1 });
    await change();
  }
  const at = (moment) =>
    confine(db, [one.pid])
      .selectNoFrom([
        userNameAt(sql.lit(user.pid), moment).as('name'),
        userEmailAt(sql.lit(user.pid), moment).as('email'),
      ])
      .executeTakeFirst();
  expect(await Promise.all(moments.map(at))).toEqual([
    { name: 'Ann User', email: 'ann@example.com' },
    { name: 'Ann User', email: 'anna@example.com' },
    { name: 'Anna Lind', email: 'anna@example.com' },
  ]);
});

test('confirming the clock dates today what changed under the wrong one', async () => {
  const right = clock.now().toISOString();
  for (const name of ['SAUNA', 'STEAM']) {
    clock.advance({ days: 2 });
    agents[4].name = name;
    await steps.syncEndpoints();
  }
  await admin.put(`/properties/${two.pid}`, { name: 'Deux' });
  clock.set(right);
  await admin.post('/clock/confirm');

  const { machines, findings } = await filesOf(today(), today());
  expect(named(rowsOf(machines), 'STEAM')).toMatchObject([{ hotel_name: 'Deux', status: 'present' }]);
  expect(machines + findings).not.toMatch(/GYM|SAUNA/);
  expect(await filesOf(FIRST, LAST)).toEqual(taken);
});

test('the same bytes come from a restored backup, and to someone with a list of hotels', async () => {
  const file = path.join(server.database.dataDir, 'history.backup');
  await backUp(server.services.snapshot, file, clock.now());
  const target = await createTestDatabase(inject('template'));
  const settings = readSettings(target.env, { data: target.dataDir });
  await restore(settings, file, log);
  const restored = await openServices({ settings, clock, log });
  onTestFinished(() => restored.close().then(target.remove));
  expect(await filesOf(FIRST, LAST, confine(restored.services.db, [one.pid, two.pid]))).toEqual(taken);
});

test('old spells expire, and the history is then whole from a later day', async () => {
  await setMachinesWholeFrom(db, FIRST);
  await trustedNow({ db, clock });
  clock.set('2026-07-20T00:00:00Z');
  for (const hours of [0, 13, 13]) {
    clock.advance({ hours });
    await trustedNow({ db, clock });
  }
  await server.runJob('expire-old-events');
  expect(await readMachinesWholeFrom(db)).toBe('2026-06-21');
  expect(rowsOf((await filesOf(FIRST, LAST)).machines)).toEqual(
    rowsOf(taken.machines).filter(({ name }) => name !== 'PC-10'),
  );
});

test('an upgrade fills the history from the present facts, whole from that day', async () => {
  const before = await machinesOf(today());
  await db.deleteFrom('machine_spells').execute();
  await db.updateTable('ledger').set({ machines_whole_from: null }).execute();
  await server.services.scores.fillLedger();
  expect(before).toHaveLength(10);
  expect([await readMachinesWholeFrom(db), await machinesOf(today())]).toEqual([today(), before]);
  expect(await machinesOf(FIRST, LAST)).toEqual([]);
});
