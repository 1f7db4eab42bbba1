import { afterAll, describe, expect, test } from 'vitest';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { raiseAlerts } from '#server/outputs/alerts/raise.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { addCleanHotel, hearFrom, reportIncident } from '#tests/support/incidents.ts';
import { EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const vendor = await startExampleA(clock.now);
afterAll(() => vendor.stop());
const { world } = vendor;
const [trojan] = world.threats;
trojan.isMitigated = true;

const harbour = await addCleanHotel(admin, 'HAR', { tags: { Region: 'Iberia' } });
const willow = await addCleanHotel(admin, 'WIL');
await admin.patch('/api/sentinelone/configuration/general', vendor.settings);
await admin.sync('sentinelone');
await admin.link('sentinelOne', EXAMPLE_SITE, harbour.name);
await raiseAlerts(server.services);

const manager = await server.userOf('all');
const analyst = await server.userOf('HAR', { role: 'analyst', firstname: 'Ana' });
const outsider = await server.userOf('WIL', { role: 'analyst' });

const edit = (hotel, fields) => admin.put(`/properties/${hotel.pid}`, fields);
const countOf = async (client, query = '') => (await client.get(`/attention/count${query}`)).count;

async function changeThreats(threats, fields) {
  clock.advance({ minutes: 1 });
  for (const threat of threats) Object.assign(threat, { ...fields, updatedAt: clock.now() });
  await admin.sync('sentinelone');
}

let lastAlert = 0;
async function newAlerts(client = admin) {
  await raiseAlerts(server.services);
  const { alerts, urgent } = await client.get(`/alerts?after=${lastAlert}`);
  lastAlert = Math.max(lastAlert, ...[...alerts, ...urgent].map(({ pid }) => pid));
  return { alerts, urgent };
}

describe('an urgent finding', () => {
  const locker = { ...trojan, id: longId(902), agentId: longId(107), name: 'locker.exe' };
  const acknowledge = (client, pid, note) => client.send('POST', `/findings/${pid}/acknowledge`, { note });
  let pid;

  test('is an alert once, when its spell becomes urgent, and only within rights', async () => {
    expect((await admin.get('/attention')).urgent.total).toBe(0);
    await changeThreats([trojan], { isMitigated: false });
    expect(await newAlerts()).toMatchObject({
      alerts: [],
      urgent: [{ total: 1, findings: [{ subject: 'PC-40', detail: 'Trojan · invoice.pdf.exe' }] }],
    });
    await changeThreats([trojan], {});
    expect(await newAlerts()).toEqual({ alerts: [], urgent: [] });
    expect((await outsider.get('/alerts')).urgent).toEqual([]);
  });

  test('reaches everyone with a hidden and closed hotel, and stands for its cap', async () => {
    await edit(harbour, { is_visible: false, status: 'closed' });
    world.threats.push(locker);
    await changeThreats([locker], {
      classification: 'Ransomware',
      isMitigated: false,
      detectedAt: clock.now(),
    });
    const ransomware = {
      subject: 'PC-07',
      detail: 'Ransomware · locker.exe',
      machine: locker.agentId,
      cap: 40,
    };

    expect((await newAlerts(manager)).urgent).toMatchObject([{ findings: [ransomware] }]);
    expect((await manager.get('/attention')).urgent).toMatchObject({
      total: 2,
      hotels: 1,
      findings: [ransomware, { subject: 'PC-40' }],
    });
    // A released client still gets its cap.
    expect((await analyst.get('/alerts')).alerts).toMatchObject([
      { kind: 'cap', hotels: [{ cap: 40, has_urgent_alert: true }] },
    ]);
    expect(await analyst.get('/attention')).toMatchObject({
      capped: [{ cap: 40, has_urgent_finding: true }],
      drops: [],
    });
    expect(await Promise.all([analyst, outsider].map((client) => countOf(client)))).toEqual([2, 0]);

    const totalOf = async (query) => (await admin.get(`/attention/urgent?${query}`)).total;
    const queries = [
      `propertyPid=${harbour.pid}`,
      `propertyPid=${willow.pid}`,
      'tag=Region:Iberia',
      'tag=Region:Alps',
    ];
    expect(await Promise.all(queries.map(totalOf))).toEqual([2, 0, 2, 0]);
    [{ pid }] = (await admin.get('/attention/urgent')).findings;
  });

  test('is acknowledged by the first to do so, for all to see, and stays urgent', async () => {
    expect((await acknowledge(outsider, pid, 'Not mine')).status).toBe(404);
    expect((await acknowledge(analyst, pid, 'x'.repeat(1001))).status).toBe(400);
    const at = clock.now().toISOString();
    await acknowledge(analyst, pid, 'Isolating');
    await changeThreats([locker], {});
    await acknowledge(analyst, pid, 'Isolated');
    expect(await acknowledge(admin, pid, 'Me too')).toMatchObject({
      status: 409,
      body: { message: 'Ana User has already acknowledged this finding.' },
    });

    expect(await manager.get('/attention/urgent')).toMatchObject({
      total: 2,
      acknowledged: 1,
      findings: [{ pid, acknowledged: { by: 'Ana User', at, note: 'Isolated' } }],
    });
    const { entries } = await admin.get('/audit?search=finding-acknowledged');
    expect(entries.map(({ after }) => after.note)).toEqual(['Isolated', 'Isolating']);
  });

  test('has one winner when two people acknowledge it at once', async () => {
    const [, other] = (await admin.get('/attention')).urgent.findings;
    const answers = await Promise.all([admin, analyst].map((client) => acknowledge(client, other.pid, '')));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 409]));
  });

  test('cannot be acknowledged once closed', async () => {
    await changeThreats([locker], { isFalsePositive: true });
    expect((await acknowledge(analyst, pid, 'Late')).body.code).toBe('finding_closed');
  });

  test('is one alert and a bounded list when there are many, with their true count', async () => {
    const many = Array.from({ length: 60 }, (_, index) => ({ ...trojan, id: longId(1000 + index) }));
    world.threats.push(...many);
    await changeThreats(many, {});
    const { alerts, urgent } = await newAlerts();
    expect(alerts).toEqual([]);
    expect(urgent.map(({ total, findings }) => [total, findings.length])).toEqual([[60, 30]]);

    const { findings, total } = (await analyst.get('/attention')).urgent;
    expect([findings.length, total, await countOf(analyst)]).toEqual([50, 61, 61]);
  });

  test('is out of sight once its hotel is sold', async () => {
    await edit(harbour, { status: 'sold' });
    expect(await countOf(analyst)).toBe(0);
    expect(await analyst.get('/alerts')).toMatchObject({ alerts: [], urgent: [] });
    await changeThreats(world.threats, { isFalsePositive: true });
    await edit(harbour, { status: 'open', is_visible: true });
  });
});

describe('blind spots', () => {
  const spotsOf = async (client) => (await client.get('/attention')).blind_spots;

  test('open hotels with no score are one entry, hidden ones included', async () => {
    const before = await countOf(manager);
    await admin.createHotel('NEW', { tags: { Region: 'Alps' } });
    await admin.createHotel('HID', { is_visible: false });
    await admin.createHotel('SHUT', { status: 'closed' });
    expect(await spotsOf(manager)).toMatchObject({
      open_hotels: 4,
      unscored: [{ name: 'Hotel HID' }, { name: 'Hotel NEW' }],
    });
    expect([await countOf(manager), await countOf(manager, '?tag=Region:Alps')]).toEqual([before + 1, 1]);
  });

  test('missing agents and a missing source are each said once', async () => {
    await edit(harbour, { expected_machines: 40 });
    await edit(willow, { expected_machines: 5 });
    expect(await spotsOf(admin)).toMatchObject({
      missing_sources: [],
      missing_agents: [{ pid: willow.pid, agents: 0, expected_machines: 5 }],
    });
    expect(await countOf(outsider)).toBe(1);

    await edit(harbour, { expected_machines: 41 });
    await admin.put('/api/expected-sources', { sources: ['sentinelOne'] });
    expect(await spotsOf(admin)).toMatchObject({
      missing_sources: [{ source: 'sentinelOne', hotels: [{ pid: willow.pid }] }],
      missing_agents: [{ pid: harbour.pid, agents: 40, expected_machines: 41 }],
    });
    expect(await countOf(outsider)).toBe(1);
  });

  test('a closed hotel has none, and raises no warning, drop or staleness', async () => {
    await newAlerts();
    world.agents.splice(5);
    await admin.sync('sentinelone');
    expect((await analyst.get('/attention')).warnings).toHaveLength(1);

    await edit(harbour, { status: 'closed' });
    await admin.patch('/alerts/settings', { drop_points: 1 });
    await reportIncident(admin, harbour, 'malware-download', { at: clock.now() });
    for (const time of [{ days: 3 }, { hours: 7 }]) {
      clock.advance(time);
      await hearFrom(admin, [willow]);
      expect(await newAlerts()).toEqual({ alerts: [], urgent: [] });
    }
    expect(await countOf(analyst)).toBe(0);
  });

  test('but still raises a new urgent threat, though its machines are off and its source is stale', async () => {
    const open = async () => (await admin.get(`/findings?hotel=${harbour.pid}&source=sentinelOne`)).findings;
    const before = await open();
    const lastSeen = new Date(clock.now().getTime() - 3 * DAY_MS);
    for (const agent of world.agents) Object.assign(agent, { lastActiveAt: lastSeen, isEncrypted: true });
    const late = { ...trojan, id: longId(903), agentId: longId(101), name: 'late.exe', detectedAt: lastSeen };
    world.threats.push(late);
    await changeThreats([late], { isFalsePositive: false });
    expect((await newAlerts()).urgent).toMatchObject([{ findings: [{ detail: 'Trojan · late.exe' }] }]);

    await changeThreats([late], { classification: 'Ransomware' });
    const [raised, ...others] = await open();
    expect(raised).toMatchObject({ severity: 'urgent', detail: 'Ransomware · late.exe' });
    expect(others).toEqual(before);
  });

  test('a hotel that loses its last source has no score, whatever it had yesterday', async () => {
    clock.advance({ days: 1 });
    await admin.link('threatSpikeLabs', 'WIL', '');
    expect((await spotsOf(outsider)).unscored).toMatchObject([{ pid: willow.pid }]);
  });
});
