import { execFile, spawnSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { stageOf } from '#renderer/shared/tasks/task-stage.ts';
import { readInputsOn } from '#server/engine/daily-inputs/store.ts';
import { demoHotelsById, inventReadings, loadDemo } from '#server/host/demo/demo.ts';
import { pushVendorData } from '#server/host/demo/prepare.ts';
import { startServer } from '#server/host/start.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { addDays, daysFrom } from '#server/platform/time/calendar.ts';
import { apiClient } from '#tests/support/api-client.ts';
import { testClock } from '#tests/support/clock.ts';
import { openPack } from '#tests/support/evidence-pack.ts';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';

const data = await temporaryFolder();
const clock = testClock();
const settings = readSettings({ POSTURE_LOG_LEVEL: 'error' }, { data, port: '0', demo: true });
const open = (onProgress?) => startServer({ settings, clock, schedules: false, onProgress });

// The demo under test was stopped twice while it was being prepared: in its history, and between two syncs.
const stoppedPast = (limit) =>
  open(({ fraction }) => {
    if (fraction > limit) throw new Error('stopped');
  }).catch((error) => error.message);
const stops = [await stoppedPast(0.5), await stoppedPast(0.8)];
let server = await open();
afterAll(async () => {
  await server.stop();
  await removeFolder(data);
});

async function signIn(role) {
  const { token } = await apiClient(() => server.url).post('/sign/demo', { role });
  return apiClient(() => server.url, token);
}
const admin = await signIn('admin');
const { properties } = await admin.get('/properties');
const recordsOf = async (code) =>
  (await admin.get(`/dashboard/${properties.find((hotel) => hotel.code === code).pid}`)).metrics;
const [training] = (await admin.get('/api/custom/sources')).sources;
const today = () => clock.now().toISOString().slice(0, 10);
const todaysRecords = async () =>
  (await admin.get('/dashboard')).metrics.filter(({ day }) => day === today());
const namesWhere = (records, test) => records.filter(test).map(({ property }) => property.name);

/** What the real connectors made of the simulated vendors is what history would have invented for today. */
async function expectTheStoryToHold() {
  const { db, calendar } = server.services;
  const demo = await loadDemo(db, calendar);
  const hotels = await demoHotelsById(db);
  const inputs = await readInputsOn(db, today());
  expect(inputs).toHaveLength(24);
  for (const { property_id, readings } of inputs) {
    const own = hotels.get(property_id).code === 'OTT' ? [] : [training.id];
    expect(new Set(Object.keys(readings))).toEqual(new Set([...BUILT_IN_SOURCES, ...own]));
    const invented = inventReadings(demo, hotels.get(property_id), demo.story.dayOn(today()));
    for (const [source, { measures, cap }] of Object.entries(invented)) {
      const levels = Object.entries(measures).map(([id, { level }]) => [
        id,
        { level: expect.closeTo(level, 9) },
      ]);
      expect(readings[source], source).toMatchObject({ cap, measures: Object.fromEntries(levels) });
    }
  }

  const records = await todaysRecords();
  expect(namesWhere(records, ({ cap }) => cap < 100)).toEqual(['Cinderbay Resort']);
  const stale = records.flatMap(({ property, stale_sources }) =>
    stale_sources.map((source) => `${property.name}: ${source}`),
  );
  expect(stale.toSorted()).toEqual([`Inkwell Boutique: ${training.id}`, 'Mirador del Cuento: fortinet']);
  expect(namesWhere(records, ({ not_measured }) => not_measured?.length > 0)).toEqual(['Wolkenstern Chalet']);
  const days = (await recordsOf('FOX')).map(({ day }) => day).toReversed();
  expect(days).toEqual(daysFrom(addDays('2026-06-17', -397), today()));
}

test('thirteen months of history meet the real sync of all five sources, though preparing was stopped twice', async () => {
  expect(stops).toEqual(['stopped', 'stopped']);
  await expectTheStoryToHold();
  for (const slug of ['sentinelone', 'fortinet', 'dnsfilter', 'threatspikelabs']) {
    const warnings = slug === 'sentinelone' ? [{ values: { sites: 'Wolkenstern Chalet' } }] : [];
    expect(await admin.get(`/api/${slug}/status`)).toMatchObject({ last_error: null, warnings });
  }
});

test('its findings run on from history through the first sync, and none is cut in two', async () => {
  const { findings, whole_from } = await admin.get('/findings?status=all');
  const isToday = (time) => time?.startsWith(today());
  const faultOf = ({ hotel, criterion, subject, detail, fades_on }) =>
    [hotel.pid, criterion, subject, detail, fades_on].join();
  const closedToday = findings.filter(({ closed_at }) => isToday(closed_at));
  const openedToday = new Set(findings.filter(({ opened_at }) => isToday(opened_at)).map(faultOf));
  expect(closedToday.map(faultOf).filter((fault) => openedToday.has(fault))).toEqual([]);
  expect(new Set(closedToday.map(({ closed_as }) => closed_as))).toEqual(new Set(['fixed', 'faded']));

  expect(whole_from).toBe(addDays(today(), -397));
  const aYearAgo = await admin.get(`/findings?as_of=${addDays(today(), -365)}`);
  expect(new Set(aYearAgo.findings.map(({ source }) => source))).toEqual(new Set(BUILT_IN_SOURCES));
});

test('its training source has a past that improves, and a mapping that reads the same people again', async () => {
  const openOn = async (days) =>
    (await admin.get(`/findings?source=${training.id}&as_of=${addDays(today(), days)}`)).total;
  expect(await openOn(-1)).toBeLessThan((await openOn(-320)) / 2);
  const { findings } = await admin.get(`/findings?source=${training.id}&status=all`);
  expect(new Set(findings.map(({ closed_as }) => closed_as))).toEqual(new Set([null, 'fixed']));

  const owing = findings.filter(({ hotel, closed_at }) => hotel.name === 'Driftmoor Lodge' && !closed_at);
  const rows = owing.map(({ subject }, nth) => `${subject},Driftmoor,${nth ? 'Not started' : 'Completed'}`);
  const file = Buffer.from(['Learner,Location,Status', ...rows].join('\n'));
  expect(await admin.post(`/api/custom/sources/${training.pid}/import?dry_run=true`, file)).toMatchObject({
    imported: owing.length,
    opened: 0,
    closed: 1,
  });
});

async function takeMarch() {
  const auditor = await signIn('auditor');
  const year = Number(today().slice(0, 4)) - (today().slice(5) < '04-01' ? 1 : 0);
  const march = { from: `${year}-03-01`, to: `${year}-03-31` };
  return { auditor, march, ...openPack(await auditor.post('/evidence/pack', march)) };
}

test("the auditor's pack of March has the findings that were open at its end, and the risks accepted for them", async () => {
  const { auditor, march, rows } = await takeMarch();
  const { findings, total } = await auditor.get(`/findings?as_of=${march.to}`);
  const open = rows('findings.csv').filter(({ status }) => status === 'open');
  expect(total).toBeGreaterThan(50);
  expect(open).toHaveLength(total);
  expect(open.toSorted((one, other) => one.pid - other.pid)).toMatchObject(
    findings
      .toSorted((one, other) => one.pid - other.pid)
      .map(({ pid, id, hotel, criterion, subject, detail, severity, due_on, opened_at }) => ({
        pid: String(pid),
        id,
        hotel_name: hotel.name,
        criterion,
        subject,
        detail,
        severity,
        due_on: due_on ?? '',
        opened_at,
      })),
  );

  expect(rows('not-covered.csv')).toEqual([]);
  const exceptions = rows('exceptions.csv');
  expect(exceptions).toMatchObject([{ status: 'upheld' }, { status: 'upheld' }]);
  expect(rows('findings.csv').map(({ id }) => id)).toEqual(
    expect.arrayContaining(exceptions.map(({ finding_id }) => finding_id)),
  );
});

test.skipIf(spawnSync('sha256sum', ['--version']).error)(
  '`sha256sum -c` passes on it, until a file is edited',
  async () => {
    const { files } = await takeMarch();
    const folder = path.join(data, 'march');
    await mkdir(path.join(folder, 'attestations'), { recursive: true });
    for (const [name, bytes] of Object.entries(files)) await writeFile(path.join(folder, name), bytes);
    const check = () =>
      promisify(execFile)('sha256sum', ['-c', 'SHA256SUMS'], {
        cwd: folder,
        env: { ...process.env, LC_ALL: 'C' },
      });

    const summed = Object.keys(files).filter((name) => name !== 'SHA256SUMS');
    expect((await check()).stdout).toBe(summed.map((name) => `${name}: OK\n`).join(''));
    await writeFile(path.join(folder, 'findings.csv'), '');
    await expect(check()).rejects.toMatchObject({ stdout: expect.stringContaining('findings.csv: FAILED') });
  },
);

test('it has regions and brands, a closed hotel and an unmonitored one', async () => {
  const { hotels } = await admin.get('/hotels');
  expect(hotels.filter(({ tags }) => !tags.Region || !tags.Brand)).toEqual([]);
  expect(hotels.filter(({ status }) => status === 'closed')).toMatchObject([{ name: 'Bramblecombe Manor' }]);
  expect(hotels.filter(({ overall }) => overall === null)).toMatchObject([{ name: 'Zephyr Wharf' }]);
});

/** The manager's hotel has a task in each state, the admin has one too, and the campaign is under way for both. */
async function expectWorkForAll() {
  const manager = await signIn('manager');
  const stagesOf = async (client, query = '') =>
    new Set((await client.get(`/tasks${query}`)).tasks.map(stageOf));
  const { user } = await admin.get('/users/me');
  expect(await stagesOf(manager)).toEqual(new Set(['open', 'waiting', 'overdue', 'fixed', 'cancelled']));
  expect(await stagesOf(admin, `?assignee=${user.pid}`)).toEqual(new Set(['open']));
  for (const client of [admin, manager]) {
    const { campaigns } = await client.get('/campaigns');
    expect(campaigns).toMatchObject([{ status: 'open', hotel_counts: { overdue: 0 } }]);
  }
}

test('it has a task in every state, and a campaign with hotels done, on time and behind', async () => {
  await expectWorkForAll();
  const { tasks } = await admin.get('/tasks');
  const whole = await Promise.all(tasks.map(async ({ pid }) => (await admin.get(`/tasks/${pid}`)).task));
  const happenings = whole.flatMap(({ activity, findings }) => [
    ...activity.map(({ kind }) => kind),
    ...findings.map(({ state }) => state),
  ]);
  expect(happenings).toEqual(expect.arrayContaining(['reopened', 'comment', 'still_found']));
  for (const { status, promised_points, done_points } of tasks) {
    expect(promised_points).toBeGreaterThan(0);
    expect(done_points === promised_points).toBe(status === 'done');
  }

  const { campaigns } = await admin.get('/campaigns');
  const { hotels } = (await admin.get(`/campaigns/${campaigns[0].pid}`)).campaign;
  const standing = ({ status, behind_by }) =>
    status === 'done' ? 'done' : behind_by > 0 ? 'behind' : 'on time';
  expect(new Set(hotels.map(standing))).toEqual(new Set(['done', 'on time', 'behind']));
});

test('it has leaders, laggards, a recovery, medals, quests and sites to link', async () => {
  const scoresOf = async (code) => (await recordsOf(code)).map((record) => record.metric_overall_score);
  const [leader, laggard, recovering] = await Promise.all(['JUN', 'DRI', 'FOX'].map(scoresOf));
  expect(leader[0] - laggard[0]).toBeGreaterThan(25);
  expect(recovering[0] - recovering[200]).toBeGreaterThan(20);
  expect((await recordsOf('JUN')).some((record) => record.metric_gold_medal > 0)).toBe(true);

  const { quests } = await admin.get('/quests');
  expect(quests).toHaveLength(5);
  expect(quests.some(({ hotels_done, hotels_total }) => hotels_done > 0 && hotels_done < hotels_total)).toBe(
    true,
  );
  const { sites } = await admin.get('/api/sites?type=dnsFilter');
  expect([
    sites.filter((site) => !site.link_to).length,
    sites.filter((site) => site.is_guest).length,
  ]).toEqual([2, 1]);
});

test('the manager sees one hotel, and can sign in even after a visitor has disabled them', async () => {
  const { user } = await (await signIn('manager')).get('/users/me');
  await admin.put(`/users/${user.id}`, { is_active: false });
  const manager = await signIn('manager');
  expect((await manager.get('/dashboard/properties/list')).properties).toMatchObject([{ code: 'FOX' }]);
  expect((await manager.send('GET', '/users')).status).toBe(403);
});

test('left open into the next day, it goes on', async () => {
  clock.advance({ hours: 13 });
  await pushVendorData(server.services);
  for (const slug of ['sentinelone', 'dnsfilter', 'threatspikelabs']) await admin.sync(slug);
  await expectTheStoryToHold();
});

test('reopened days later, it has gone on meanwhile', async () => {
  await server.stop();
  // The next training export is made on the tenth day.
  clock.advance({ days: 11 });
  server = await open();
  await expectTheStoryToHold();
  await expectWorkForAll();
  const missed = (await recordsOf('ALD')).slice(1, 9);
  expect(missed.flatMap((record) => record.stale_sources)).toEqual([]);

  const { findings } = await admin.get(`/findings?source=${training.id}&status=closed`);
  const closedNow = findings.filter(({ closed_at }) => closed_at.startsWith(today()));
  expect(new Set(closedNow.map(({ closed_as }) => closed_as))).toEqual(new Set(['fixed']));
  const levelsOn = async (day) =>
    (await readInputsOn(server.services.db, day)).map(({ readings }) => readings[training.id]);
  expect(await levelsOn(today()), 'the import gives what was invented').toEqual(
    await levelsOn(addDays(today(), -1)),
  );
});

test('its webhook was told of the disputes, and still reaches its receiver', async () => {
  for (const handler of ['publish-disputes', 'send-webhooks'])
    await server.services.events.flush(handler, { skipBackoff: true });
  const { deliveries } = await admin.get('/webhooks/deliveries?status=delivered');
  expect(deliveries.filter(({ event }) => event === 'dispute.opened')).toHaveLength(3);

  const { webhooks } = await admin.get('/webhooks');
  expect(webhooks).toHaveLength(1);
  expect(await admin.post(`/webhooks/${webhooks[0].pid}/test`)).toMatchObject({ success: true });
});

test.each(['regional_admin', 'analyst', 'auditor'])(
  'one click signs in the %s, who has disputes to look at',
  async (role) => {
    const client = await signIn(role);
    expect((await client.get('/users/me')).user.role).toBe(role);
    expect((await client.get('/disputes')).total).toBeGreaterThan(0);
    if (role !== 'analyst') expect((await client.get('/audit?search=dispute')).total).toBeGreaterThan(0);
  },
);
