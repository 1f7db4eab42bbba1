import { describe, expect, onTestFinished, test } from 'vitest';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import { textOf } from '#tests/support/pdf.ts';
import { startSentinelOneHotel } from '#tests/support/sentinelone-hotel.ts';
import { EXAMPLE_SITE } from '#tests/support/sentinelone.ts';

const { server, admin, clock, vendor, world, hotel, list, today, syncWell, changeThreat } =
  await startSentinelOneHotel();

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
