import { describe, expect, test } from 'vitest';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { DAY_MS, HOUR_MS } from '#server/platform/time/calendar.ts';
import { startSentinelOneHotel } from '#tests/support/sentinelone-hotel.ts';
import { EXAMPLE_A, EXAMPLE_SITE } from '#tests/support/sentinelone.ts';

const {
  server,
  admin,
  clock,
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
