/** One story: the tests run in order, on a campaign against one application at the hotels of a region. */
import { afterAll, expect, test } from 'vitest';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { stateOf } from '#tests/support/database-state.ts';
import { textOf } from '#tests/support/pdf.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const vendor = await startExampleA(clock.now);
afterAll(() => vendor.stop());
const { world } = vendor;
Object.assign(world, { sites: [], agents: [], applications: [], threats: [] });

const REGIONS = { LIS: 'Iberia', MAD: 'Iberia', OPO: 'Iberia', OSL: 'Nordics' };
const idOf = (name) => world.agents.find((agent) => agent.name === name).id;
const install = (machine) =>
  world.applications.push({ agentId: idOf(machine), name: 'Java', version: '8', riskLevel: 'critical' });
function uninstall(...machines) {
  world.applications = world.applications.filter(({ agentId }) => !machines.map(idOf).includes(agentId));
}

for (const [index, code] of Object.keys(REGIONS).entries()) {
  const siteId = longId(100 * (index + 1));
  world.sites.push({ id: siteId, name: code });
  for (let number = 1; number <= 6; number++) {
    const machine = { id: longId(100 * (index + 1) + number), siteId, name: `${code}-${number}` };
    world.agents.push({ ...machine, isEncrypted: number < 3, isUpToDate: true });
    if (number <= 2) install(machine.name);
  }
}
await admin.patch('/api/sentinelone/configuration/general', vendor.settings);
await admin.sync('sentinelone');
const hotels = {};
for (const [code, Region] of Object.entries(REGIONS)) {
  hotels[code] = await admin.createHotel(code, { name: code, tags: { Region } });
  await admin.link('sentinelOne', code, code);
}
const manager = await server.userOf('LIS', { firstname: 'Mia', lastname: 'Manager' });
const analyst = await server.userOf('LIS,MAD', { role: 'analyst', firstname: 'Ana', lastname: 'Analyst' });

const query = 'search=java&tag=Region:Iberia';
const fields = { name: 'No more Java', query, due_on: '2026-06-21' };
let campaign;

const read = async (client = admin, tag = '') =>
  (await client.get(`/campaigns/${campaign.pid}${tag}`)).campaign;
const partOf = async (code) => (await read()).hotels.find(({ name }) => name === code);
const taskOf = async (code) => (await admin.get(`/tasks/${(await partOf(code)).task_pid}`)).task;
const questAt = async (code) => (await admin.get(`/quests/property/${hotels[code].pid}`)).quests[0];
const codeOf = async (client, method, path, body?) => (await client.send(method, path, body)).body.code;

async function syncAfter(time) {
  clock.advance(time);
  await admin.sync('sentinelone');
}

test("the preview gives each of the caller's hotels to its manager, or else to the caller", async () => {
  expect(await analyst.get(`/campaigns/preview?${query}`)).toMatchObject({
    findings: 4,
    hotels: [
      { name: 'LIS', findings: 2, assignee_name: 'Mia Manager', has_manager: true },
      { name: 'MAD', findings: 2, assignee: analyst.user.pid, has_manager: false },
    ],
  });
});

test('a refused campaign names its cause, and leaves nothing', async () => {
  const before = await stateOf(server.services.db);
  const refusalOf = (change, client = admin) =>
    codeOf(client, 'POST', '/campaigns', { ...fields, ...change });
  expect(await refusalOf({ query: 'status=closed' })).toBe('campaign_on_closed_findings');
  expect(await refusalOf({ query: 'as_of=2026-06-16' })).toBe('campaign_on_past_day');
  expect(await refusalOf({ query: 'aplication=Java' })).toBe('unreadable_view');
  expect(await refusalOf({ query: 'search=flash' })).toBe('campaign_without_findings');
  expect(await refusalOf({ due_on: '2026-06-16' })).toBe('campaign_deadline_passed');
  expect(await refusalOf({ due_on: '2027-06-18' })).toBe('campaign_deadline_too_far');
  expect(await refusalOf({ bonus: 2 }, analyst)).toBe('bonus_needs_quests');
  const assignees = [{ propertyPid: hotels.OPO.pid, assignee: manager.user.pid }];
  expect(await refusalOf({ assignees, bonus: 2 })).toBe('campaign_assignee_unfit');
  expect(await stateOf(server.services.db)).toEqual(before);
});

test('one step makes a task for each hotel, whose promise counts the bonus as the forecast does', async () => {
  const { findings } = await admin.get(`/findings?search=java&hotel=${hotels.LIS.pid}`);
  const ids = findings.map(({ id }) => id);
  const forecast = () => admin.post(`/dashboard/${hotels.LIS.pid}/forecast`, { ids });
  const without = await forecast();

  const assignees = [{ propertyPid: hotels.MAD.pid, assignee: analyst.user.pid }];
  ({ campaign } = await admin.post('/campaigns', { ...fields, note: 'Uninstall it', bonus: 2, assignees }));
  expect(campaign).toMatchObject({ status: 'open', counts: { total: 6, open: 6 }, behind_by: 0 });
  expect(await taskOf('MAD')).toMatchObject({ assignee: analyst.user.pid, due_on: '2026-06-21' });

  const task = await taskOf('LIS');
  expect(task).toMatchObject({ note: 'Uninstall it', promised_overall: (await forecast()).overall });
  expect(task.promised_overall).toBeCloseTo(without.overall + 2);
  expect(await admin.get('/campaigns/preview?search=java')).toMatchObject({
    findings: 2,
    left_out: { assigned: 6 },
  });
});

test('fixing earns the bonus at the promised score, and retiring a machine does not', async () => {
  uninstall('LIS-1', 'LIS-2', 'MAD-1', 'OPO-1', 'OPO-2');
  world.agents = world.agents.filter(({ name }) => name !== 'OPO-2');
  await syncAfter({ days: 1 });

  const task = await taskOf('LIS');
  expect(task).toMatchObject({ status: 'done', ended_overall: task.promised_overall });
  expect(await questAt('LIS')).toMatchObject({ is_done: true, paid_until: '2026-07-17', api: '' });
  expect(await questAt('MAD')).toMatchObject({ pays: 2, task: { open: 1, fixed: 1, is_missed: false } });
  expect(await questAt('OPO')).toMatchObject({ is_done: false, pays: 0, task: { is_missed: true } });
});

test('a finding that comes back keeps its days as fixed, and stands in the way of the bonus', async () => {
  uninstall('MAD-2');
  install('MAD-1');
  await syncAfter({ days: 2 });
  expect((await questAt('MAD')).is_done).toBe(false);

  const { burn_down } = await read(admin);
  expect(burn_down.map(({ line, counts }) => [line, counts?.open, counts?.fixed, counts?.went_away])).toEqual(
    [
      [6, 6, 0, 0],
      [4.5, 1, 4, 1],
      [3, 1, 4, 1],
      [1.5, 1, 4, 1],
      [0, undefined, undefined, undefined],
    ],
  );
});

test('everyone sees the part at their own hotels, the furthest behind first', async () => {
  clock.advance({ days: 2 });
  expect((await read()).hotels).toMatchObject([
    { name: 'MAD', is_overdue: true, behind_by: 1, stale_sources: ['sentinelOne'] },
    { name: 'LIS', has_earned_bonus: true, stale_sources: [] },
    { name: 'OPO', has_earned_bonus: false, counts: { fixed: 1, went_away: 1 } },
  ]);
  expect((await admin.get('/campaigns')).campaigns).toMatchObject([
    { hotel_counts: { behind: 1, stale: 1 } },
  ]);
  const own = { status: 'done', counts: { total: 2 }, has_other_hotels: true };
  expect(await read(manager)).toMatchObject({ ...own, hotels: [{ name: 'LIS' }] });
  expect(await manager.get('/campaigns')).toMatchObject({ campaigns: [own], total: 1 });
  expect((await admin.get('/campaigns?tag=Region:Nordics')).total).toBe(0);
});

test('a report lists the bonus where it was earned, and no longer offers it after the deadline', async () => {
  await syncAfter({});
  const reportOf = async (code) =>
    textOf(
      await admin.post('/dashboard/download/report', { year: 2026, month: 6, propertyPid: hotels[code].pid }),
    );
  expect(await reportOf('LIS')).toContain('No more Java');
  expect(await reportOf('MAD')).not.toContain('No more Java');
});

test('a hotel that finishes late earns the bonus only if the deadline is moved', async () => {
  uninstall('MAD-1');
  await syncAfter({});
  expect(await questAt('MAD')).toMatchObject({ is_done: false, task: { is_missed: true } });
  const path = `/campaigns/${campaign.pid}`;
  expect(await codeOf(admin, 'PATCH', path, { due_on: '2026-06-30' })).toBe('campaign_has_ended');

  install('LIS-1');
  await syncAfter({ hours: 1 });
  expect(await codeOf(analyst, 'PATCH', path, { due_on: '2026-06-30' })).toBe('campaign_has_other_hotels');
  await admin.patch(path, { due_on: '2026-06-30' });
  expect(await taskOf('LIS')).toMatchObject({ status: 'open', due_on: '2026-06-30' });
  expect((await questAt('MAD')).is_done).toBe(true);
});

test("a new name reaches the bonus's quest, unless that has a title of its own", async () => {
  const rename = (name) => admin.patch(`/campaigns/${campaign.pid}`, { name });
  await rename('Java must go');
  expect((await questAt('MAD')).title).toBe('Java must go');

  await admin.patch(`/quests/${campaign.bonus.quest_pid}`, { title: 'Spring cleaning' });
  await rename(fields.name);
  expect((await questAt('MAD')).title).toBe('Spring cleaning');
});

test('cancelling frees the findings, and leaves the quest only to those that earned it', async () => {
  const { campaign: after } = await admin.post(`/campaigns/${campaign.pid}/cancel`);
  expect(after).toMatchObject({ status: 'cancelled', counts: { open: 0, fixed: 4, cancelled: 1 } });
  expect((await admin.get(`/campaigns/preview?${query}`)).findings).toBe(1);
  const { quest } = await admin.get(`/quests/${after.bonus.quest_pid}`);
  expect(quest).toMatchObject({ is_done: true, properties: [hotels.LIS.pid, hotels.MAD.pid] });

  await admin.delete(`/quests/${quest.pid}`);
  expect((await read()).bonus).toBeNull();
});

test('a disk that was encrypted for a day, and a threat that is resolved, both count as fixed', async () => {
  const disk = world.agents.find(({ name }) => name === 'OSL-3');
  const threat = { id: longId(900), agentId: disk.id, name: 'bad.exe', classification: 'Trojan' };
  world.threats.push({ ...threat, detectedAt: clock.now(), updatedAt: clock.now() });
  await syncAfter({ hours: 1 });
  ({ campaign } = await admin.post('/campaigns', { ...fields, query: 'search=OSL-3', due_on: '2026-07-31' }));

  disk.isEncrypted = true;
  await syncAfter({ days: 1 });
  disk.isEncrypted = false;
  Object.assign(world.threats[0], { isResolved: true, updatedAt: clock.now() });
  await syncAfter({ days: 1 });
  const days = (await read()).burn_down.slice(0, 3);
  expect(days.map(({ counts }) => [counts.open, counts.fixed])).toEqual([
    [2, 0],
    [1, 1],
    [1, 1],
  ]);
});

test('confirming the clock takes back a bonus that was earned under the wrong one', async () => {
  const rightTime = clock.now().toISOString();
  ({ campaign } = await admin.post('/campaigns', { ...fields, due_on: '2026-12-31', bonus: 1 }));
  uninstall('LIS-1');
  await syncAfter({ days: 3 });
  expect((await questAt('LIS')).is_done).toBe(true);

  install('LIS-1');
  await syncAfter({ hours: 1 });
  clock.set(rightTime);
  await admin.post('/clock/confirm');
  expect((await questAt('LIS')).is_done).toBe(false);
  expect(await read()).toMatchObject({ status: 'open', counts: { total: 1, open: 1 } });
});

test('a campaign goes with the last of its tasks, and so does a bonus that nobody earned', async () => {
  await admin.delete(`/properties/${hotels.LIS.pid}`);
  await server.runJob('expire-campaigns');
  expect((await admin.get('/quests')).quests).toEqual([]);
  const kept = await server.services.db.selectFrom('campaigns').select('due_on').orderBy('id').execute();
  expect(kept).toEqual([{ due_on: '2026-06-30' }, { due_on: '2026-07-31' }]);
});
