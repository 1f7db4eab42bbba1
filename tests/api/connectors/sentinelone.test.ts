import { describe, expect, onTestFinished, test } from 'vitest';
import { listAgents, listLicences, listRiskApplications, listThreats } from '#contract/calls/sentinelone.ts';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { DAY_MS, HOUR_MS } from '#server/platform/time/calendar.ts';
import { textOf } from '#tests/support/pdf.ts';
import { RISKS, startSentinelOneHotel } from '#tests/support/sentinelone-hotel.ts';
import { EXAMPLE_A, EXAMPLE_SITE } from '#tests/support/sentinelone.ts';

const {
  server,
  admin,
  clock,
  vendor,
  world,
  hotel,
  configure,
  list,
  today,
  ago,
  requestsTo,
  scores,
  syncWell,
  changeThreat,
} = await startSentinelOneHotel();

describe('a sync', () => {
  test('gives worked example A', async () => {
    expect(await scores()).toEqual(EXAMPLE_A);
  });

  test.each(['/', '/web/api/v2.1', '/web/api/v2.0/', '/dashboard?page=1'])(
    'takes the address with %s after it',
    async (path) => {
      await configure({ baseUri: vendor.url + path });
      expect(await admin.post('/api/sentinelone/test')).toMatchObject({ success: true });
      expect(vendor.requests[0].path).toBe('/web/api/v2.1/sites');
    },
  );

  test('follows cursors, through throttling and passing faults', async () => {
    world.largestPage = 7;
    vendor.fail('throttle', { times: 2, on: ({ query }) => query.has('cursor') });
    vendor.fail('server-error', { times: 2, on: RISKS });
    await syncWell();
    expect(requestsTo('/agents')).toHaveLength(6 + 2);
    expect(await scores()).toEqual(EXAMPLE_A);
  });

  test.each([403, 404])('falls back to the older list of applications on a %i', async (status) => {
    const before = await list('risk-applications');
    vendor.fail({ status }, { on: RISKS });
    await syncWell();
    expect(requestsTo('/installed-applications')).toHaveLength(1);
    expect(await list('risk-applications')).toEqual(before);
  });

  test('finds the computer of a risk by name when its id is unknown, and reports one it cannot find', async () => {
    world.applications[0].override = { endpointId: '1' };
    world.applications[1].override = { endpointId: '2', endpointName: 'ELSEWHERE' };
    const { warnings } = await syncWell();
    const { riskApplications } = await list('risk-applications');
    expect(riskApplications.filter((row) => row.risk_level === 'critical')).toMatchObject([
      { computer: 'PC-11' },
    ]);
    expect(warnings).toMatchObject([{ code: 'sentinelone_unknown_computers', values: { count: 1 } }]);
  });

  test('drops agents and applications that are gone, decommissioned or uninstalled', async () => {
    world.agents[10].isDecommissioned = true;
    world.agents[11].isUninstalled = true;
    world.agents.splice(0, 10);
    world.applications.splice(2);
    await syncWell();
    expect((await list('agents')).total).toBe(28);
    expect((await list('risk-applications')).total).toBe(0);
    expect((await scores()).compliance).toBeGreaterThan(EXAMPLE_A.compliance);
  });

  test('keeps what a slightly short list lacks', async () => {
    changeThreat(world.threats[0], { classification: 'Ransomware' });
    world.threats.push(
      ...[2, 3].map((nth) => ({ ...world.threats[0], id: longId(900 + nth), isMitigated: true })),
    );
    await syncWell();
    const before = await scores();

    // Each list loses its first record, and still counts it.
    world.lostRecords = 1;
    world.sites.unshift({ id: longId(8), name: 'Missed' }, { id: longId(9), name: 'Spare' });
    const { warnings } = await syncWell();
    expect(warnings.map(({ code }) => code)).toEqual(
      ['sites', 'agents', 'applications', 'threats'].map((name) => `sentinelone_short_${name}`),
    );
    expect(await scores()).toEqual(before);
  });

  test('keeps a record whose place in the list a repeated one took', async () => {
    world.agents[0] = world.agents[39];
    expect(await syncWell()).toMatchObject({ warnings: [{ code: 'sentinelone_short_agents' }] });
    expect(await scores()).toEqual(EXAMPLE_A);
  });

  test('reports odd records, keeps their earlier rows and takes the rest', async () => {
    const before = await list('risk-applications');
    world.agents[0].override = { encryptedApplications: 'perhaps' };
    world.agents[10].override = { id: null };
    world.applications[1].override = { severity: 7 };
    changeThreat(world.threats[0], { override: { threatInfo: null } });
    world.agents[39].name = 'RENAMED\0';

    const { warnings } = await syncWell();
    expect(warnings.map(({ values }) => values.field)).toEqual([
      'encryptedApplications',
      'id',
      'severity',
      'threatInfo',
    ]);
    expect(warnings[0].message).toContain('PC-01');
    expect(await scores()).toEqual(EXAMPLE_A);
    expect(await list('risk-applications')).toEqual(before);
    expect((await list('agents', '?search=renamed')).total).toBe(1);
  });

  test("keeps the console's secrets and the token out of the database and the log", async () => {
    const { db } = server.services;
    const tables = ['sources', 'sites', 'sentinelone_agents', 'sentinelone_licences'] as const;
    const rows = await Promise.all(tables.map((table) => db.selectFrom(table).selectAll().execute()));
    expect(JSON.stringify([rows, server.logLines])).not.toContain('simulated-');
  });
});

describe('threats', () => {
  test('are read from the last change on, and a later change of state still arrives', async () => {
    const [trojan] = world.threats;
    world.threats.push({
      ...trojan,
      id: longId(902),
      name: 'newer',
      isResolved: true,
      updatedAt: clock.now(),
    });
    await syncWell();
    await syncWell();
    expect(requestsTo('/threats').at(-1).query.get('updatedAt__gte')).toBe(ago(HOUR_MS).toISOString());
    expect((await list('threats')).total).toBe(2);

    changeThreat(trojan, { isResolved: true, isMitigated: true });
    await syncWell();
    const { threats } = await list('threats', '?search=invoice');
    expect(threats).toMatchObject([{ is_resolved: true, action: 'kill, quarantine' }]);
  });

  test('cap the score while ransomware is loose, and count for nothing as false positives', async () => {
    changeThreat(world.threats[0], { classification: 'Ransomware' });
    await syncWell();
    expect(await today()).toMatchObject({ metric_overall_score: 40, cap: 40 });

    changeThreat(world.threats[0], { isFalsePositive: true });
    await syncWell();
    const asFalsePositive = await scores();
    world.threats = [];
    await configure({ category: 'afresh' });
    await syncWell();
    expect((await list('threats')).total).toBe(0);
    expect(await scores()).toEqual(asFalsePositive);
  });

  test('that a sync missed, opened or closed, are right again the next day', async () => {
    const [trojan] = world.threats;
    world.threats.push({ ...trojan, id: longId(902), isResolved: true, updatedAt: clock.now() });
    await syncWell();
    const missed = { ...trojan, id: longId(903), classification: 'Ransomware' };
    world.threats.push(missed);
    const capAfter = async (days) => {
      clock.advance({ days });
      await syncWell();
      return (await today()).cap;
    };
    expect([await capAfter(0), await capAfter(1)]).toEqual([100, 40]);
    expect(requestsTo('/threats').at(-1).query.get('incidentStatuses')).toBe('unresolved,in_progress');

    missed.isResolved = true;
    expect([await capAfter(0), await capAfter(1)]).toEqual([40, 100]);
  });

  test.each([
    ['uninstalled', () => (world.agents[39].isUninstalled = true)],
    ['deleted with its threats', () => world.agents.pop()],
  ])('cap for 30 days from detection once their agent is %s', async (_how, removeAgent) => {
    changeThreat(world.threats[0], { classification: 'Ransomware' });
    await syncWell();
    removeAgent();
    await configure({ category: 'afresh' });
    clock.advance({ days: 23 });
    await syncWell();

    const tomorrow = ago(-DAY_MS).toISOString().slice(0, 10);
    const { fixes, ...fixList } = await admin.get(`/dashboard/${hotel.pid}/fixes`);
    expect(fixList).toMatchObject({ overall: 40, cap: 40, cap_lifts_on: tomorrow });
    expect(fixes[0]).toMatchObject({ subject: 'PC-40', cap: 40, cap_lifts_on: tomorrow });
    expect(fixes[0].points).toBeGreaterThan(40);

    clock.advance({ days: 1 });
    await syncWell();
    expect((await today()).cap).toBe(100);
  });

  test('of ransomware go on capping when the console lists none, until it says that they are resolved', async () => {
    changeThreat(world.threats[0], { classification: 'Ransomware' });
    await syncWell();
    const [ransomware] = world.threats.splice(0);
    clock.advance({ days: 1 });
    await syncWell();
    expect((await today()).cap).toBe(40);

    world.threats.push({ ...ransomware, isResolved: true, updatedAt: ago(5 * DAY_MS) });
    clock.advance({ days: 1 });
    await syncWell();
    expect((await today()).cap).toBe(100);
  });

  test('dated 2099 fade from the day that they were first seen, and keep no agent active', async () => {
    const future = new Date('2099-01-01');
    changeThreat(world.threats[0], { detectedAt: future });
    world.agents.forEach((agent) => (agent.lastActiveAt = future));
    const { warnings } = await syncWell();
    expect(warnings.map(({ code }) => code)).toEqual([
      'sentinelone_future_agents',
      'sentinelone_future_threats',
    ]);

    clock.advance({ days: 6 });
    await syncWell();
    expect((await today()).stale_sources).toEqual(['sentinelOne']);
    world.agents[0].lastActiveAt = undefined;
    await syncWell();
    expect(await scores()).toEqual(EXAMPLE_A);
  });

  test('expire once they are closed and old, which moves no score', async () => {
    const old = { ...world.threats[0], detectedAt: ago(200 * DAY_MS), updatedAt: clock.now() };
    world.threats.push(
      { ...old, id: longId(902), name: 'open' },
      { ...old, id: longId(903), name: 'closed', isResolved: true },
    );
    await syncWell();
    const before = await scores();
    await server.runJob('expire-old-events');
    expect((await list('threats', '?sort=name')).threats.map(({ name }) => name)).toEqual([
      'invoice.pdf.exe',
      'open',
    ]);
    await admin.link('sentinelOne', EXAMPLE_SITE, null);
    await admin.link('sentinelOne', EXAMPLE_SITE, hotel.name);
    expect(await scores()).toEqual(before);
  });

  test('follow their computer to another site', async () => {
    world.sites.push({ id: longId(2), name: 'Annex' });
    world.threats.push({
      ...world.threats[0],
      id: longId(902),
      agentId: world.agents[0].id,
      name: 'newer',
      updatedAt: clock.now(),
    });
    await syncWell();
    world.agents[39].siteId = longId(2);
    await syncWell();
    expect((await list('threats', '?sort=name')).threats.map(({ site }) => site)).toEqual([
      'Annex',
      EXAMPLE_SITE,
    ]);
  });
});

describe('application risk is not measured', () => {
  const NOT_MEASURED = [{ source: 'sentinelOne', category: 'application-risk-level' }];

  test.each([
    ['policy', () => (world.sites[0].isScanningOff = true)],
    ['agents', () => world.agents.forEach((agent) => (agent.isUnscanned = true))],
    ['refused', () => vendor.fail({ status: 403 }, { on: ({ path }) => path.includes('application') })],
  ])('by its %s, as Test and the sync both say', async (cause, stopScanning) => {
    clock.advance({ days: 1 });
    await syncWell();
    clock.advance({ days: 1 });
    stopScanning();
    const warnings = [{ code: `sentinelone_unscanned_${cause}`, values: { sites: EXAMPLE_SITE } }];
    expect(await admin.post('/api/sentinelone/test')).toMatchObject({
      success: true,
      message: expect.stringContaining('not measured'),
      warnings,
    });
    expect(await syncWell()).toMatchObject({ warnings });

    expect(await today()).toMatchObject({ coverage: 80, not_measured: NOT_MEASURED });
    const { details } = await admin.get(`/dashboard/details/${hotel.code}`);
    expect(details.scoresSentinelOne.slice(0, 2).map((row) => row.is_risk_measured)).toEqual([
      false,
      undefined,
    ]);
    const explanation = await admin.get(`/dashboard/${hotel.pid}/explanation`);
    expect(explanation).toMatchObject({
      score: (await today()).metric_overall_score,
      not_measured: NOT_MEASURED,
    });
    expect(explanation.changes[0]).toMatchObject({ kind: 'source_lost', ...NOT_MEASURED[0] });
  });

  test('in the report', async () => {
    world.sites[0].isScanningOff = true;
    await syncWell();
    const [year, month] = (await today()).day.split('-').map(Number);
    const pdf = await admin.post('/dashboard/download/report', { year, month, propertyPid: hotel.pid });
    expect(await textOf(pdf)).toContain('Application risk level is not measured');
  });
});

describe('a quest', () => {
  async function addQuest(category, value) {
    const body = {
      title: value,
      description: 'Do it.',
      score: 2,
      api: 'sentinel-one',
      category,
      value,
    };
    const { quest } = await admin.post('/quests', body);
    onTestFinished(() => admin.delete(`/quests/${quest.pid}`));
    return async () => (await admin.get(`/quests/${quest.pid}`)).hotels[0].is_done;
  }
  const losses = () => admin.get('/attention').then(({ warnings }) => warnings);

  test('is not completed by switching scanning off', async () => {
    const isDone = await addQuest('application-risk-level', 'critical');
    world.sites[0].isScanningOff = true;
    await syncWell();
    expect(await isDone()).toBe(false);
  });

  test('waits while most agents are missing, until they come back', async () => {
    const isDone = await addQuest('disk-encryption', 'disk-not-encrypted');
    const vanished = world.agents.splice(0, 37);
    await syncWell();
    clock.advance({ days: 1 });
    await syncWell();
    await admin.link('sentinelOne', EXAMPLE_SITE, null);
    await admin.link('sentinelOne', EXAMPLE_SITE, hotel.name);
    expect(await isDone()).toBe(false);
    expect(await losses()).toMatchObject([
      {
        hotel: { pid: hotel.pid },
        problem: { message: expect.stringContaining('only 3 of its 40 computers') },
      },
    ]);
    const stranger = await server.userOf('');
    expect(await stranger.get('/attention/count')).toMatchObject({ count: 0 });

    world.agents.push(...vanished.map((agent) => ({ ...agent, isEncrypted: true })));
    await syncWell();
    expect([await isDone(), await losses()]).toEqual([true, []]);
  });

  test('waits when agents vanish over several syncs', async () => {
    const isDone = await addQuest('threats-category', 'not-resolved');
    for (const left of [30, 21, 12]) {
      world.agents.splice(0, world.agents.length - left);
      await syncWell();
      expect(await losses()).toHaveLength(left < 20 ? 1 : 0);
    }
    changeThreat(world.threats[0], { isResolved: true });
    await syncWell();
    expect(await isDone()).toBe(false);
    expect(await losses()).toMatchObject([{ problem: { values: { before: 40, left: 12 } } }]);
  });

  test('is not completed by agents that come back before their threats are read again', async () => {
    const isDone = await addQuest('threats-category', 'not-resolved');
    world.threats.push({
      ...world.threats[0],
      id: longId(902),
      agentId: longId(101),
      isFalsePositive: true,
      updatedAt: clock.now(),
    });
    await syncWell();
    const vanished = world.agents.splice(3);
    clock.advance({ days: 1 });
    await syncWell();
    expect((await list('threats')).total).toBe(1);

    world.agents.push(...vanished);
    await syncWell();
    expect([await isDone(), (await list('threats')).total]).toEqual([false, 2]);
  });

  test('takes the smaller hotel as real after 30 days', async () => {
    const isDone = await addQuest('threats-category', 'worm');
    world.agents.splice(0, 37);
    for (const [days, expected] of [
      [0, false],
      [29, false],
      [1, true],
    ] as const) {
      clock.advance({ days });
      await syncWell();
      expect(await isDone()).toBe(expected);
    }
  });
});

describe('lists', () => {
  test('have the fields of the v1 protocol', async () => {
    world.agents[0].override = { lastSuccessfulScanDate: null, scanFinishedAt: null };
    await syncWell();
    expect((await list('agents')).agents[0]).toEqual({
      pid: '1800000000000000101',
      site: EXAMPLE_SITE,
      vin: 'aaaaaaaaaaaaa1800000000000000101',
      name: 'PC-01',
      type: 'desktop',
      system: 'Windows 11 Pro',
      updated_at: clock.now().toISOString(),
      last_scan: '0000-00-00',
    });
    expect((await list('licences')).licences).toMatchObject([
      { name: EXAMPLE_SITE, active: 40, allowed: 50 },
    ]);
    expect((await list('risk-applications')).riskApplications[0]).toEqual({
      site: EXAMPLE_SITE,
      computer: 'PC-11',
      risk_level: 'critical',
      application: 'Example Remote Desk 4.1',
    });
    expect((await list('threats')).threats).toMatchObject([
      {
        site: EXAMPLE_SITE,
        computer: 'PC-40',
        date: ago(6 * DAY_MS).toISOString(),
        classification: 'Trojan',
        is_resolved: false,
      },
    ]);
  });

  test('are searched, sorted and paged', async () => {
    const { agents, total } = await list('agents', '?search=pc-1&sort=-name&limit=2&offset=1');
    expect([agents.map(({ name }) => name), total]).toEqual([['PC-18', 'PC-17'], 10]);
    expect((await list('risk-applications', '?search=pdf&limit=1')).total).toBe(8);
    expect((await list('licences', '?search=%25')).total).toBe(0);
  });

  test.each([
    ['threats', 'trojan', 1],
    ['threats', 'pc-40', 1],
    ['threats', 'non resolu', 1],
    ['risk-applications', 'critique', 2],
  ])('%s are found by "%s" only when every column is searched', async (name, search, total) => {
    expect((await list(name, `?search=${search}`)).total).toBe(0);
    expect((await list(name, `?search=${search}&search_in=all`)).total).toBe(total);
  });

  test.each(
    Object.entries({
      agents: listAgents,
      licences: listLicences,
      'risk-applications': listRiskApplications,
      threats: listThreats,
    }),
  )('%s keep every row in every order', async (name, call) => {
    const { total } = await list(name);
    for (const sort of call.query.shape.sort.unwrap().options) {
      expect((await list(name, `?sort=${sort}&limit=1`)).total).toBe(total);
    }
  });
});

describe('arrival', () => {
  const silence = (since) => world.agents.forEach((agent) => (agent.lastActiveAt = since));

  test('needs an agent that was active within 48 hours; until then the levels are held', async () => {
    silence(clock.now());
    world.agents.forEach((agent) => (agent.isEncrypted = true));
    clock.advance({ hours: 49 });
    await syncWell();
    expect(await scores()).toEqual(EXAMPLE_A);
    expect((await today()).stale_sources).toEqual(['sentinelOne']);

    world.agents[0].lastActiveAt = ago(47 * HOUR_MS);
    await syncWell();
    expect((await scores()).compliance).toBeGreaterThan(EXAMPLE_A.compliance);
    expect((await today()).stale_sources).toEqual([]);
  });

  test('holds the levels and cap of a hotel whose agents all vanish, through a change of its other links', async () => {
    changeThreat(world.threats[0], { classification: 'Ransomware' });
    await syncWell();
    const before = await scores();
    Object.assign(world, { agents: [], applications: [], threats: [] });
    world.sites.push({ id: longId(4), name: 'Empty wing' });
    clock.advance({ hours: 1 });
    await syncWell();

    await admin.link('sentinelOne', 'Empty wing', hotel.name);
    expect(await scores()).toEqual({ ...before, overall: 40 });
    await admin.link('sentinelOne', EXAMPLE_SITE, null);
    expect((await today())?.cap).not.toBe(40);
    await admin.link('sentinelOne', 'Empty wing', null);
  });

  test('comes with the first live agent, however long it has been silent', async () => {
    const lodge = await admin.createHotel('LOD');
    world.sites.push({ id: longId(3), name: 'Lodge' });
    await syncWell();
    await admin.link('sentinelOne', 'Lodge', lodge.name);
    expect(await today(lodge.pid)).toBeUndefined();

    Object.assign(world.agents[30], { siteId: longId(3), lastActiveAt: ago(40 * DAY_MS) });
    await syncWell();
    // Its one agent is out of date, which costs that category's 25 points.
    expect((await today(lodge.pid)).metric_overall_score).toBeCloseTo(75);
  });
});
