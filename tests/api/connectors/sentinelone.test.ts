import { describe, expect, test } from 'vitest';
import { listAgents, listLicences, listRiskApplications, listThreats } from '#contract/calls/sentinelone.ts';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { DAY_MS, HOUR_MS } from '#server/platform/time/calendar.ts';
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
