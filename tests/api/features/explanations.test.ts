import { expect, test } from 'vitest';
import { totalOf } from '#contract/breakdown.ts';
import { readMoves } from '#server/features/explanations/explain.ts';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { recordDays } from '#tests/support/history.ts';
import { quietReading } from '#tests/support/invented-hotel.ts';
import { textOf } from '#tests/support/pdf.ts';
import { overallScores } from '#tests/support/scored-hotel.ts';
import { EXAMPLE_A } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, services } = server;
const { hotel, vendor } = await addExampleHotel(server);
const unscored = await admin.createHotel('NONE');
const stranger = await server.userOf('NONE');
const [FIRST, SECOND, THIRD] = ['2026-06-17', '2026-06-18', '2026-06-19'];

// On the second day two more disks lose their encryption.
server.clock.advance({ days: 1 });
for (const agent of vendor.world.agents.slice(6, 8)) agent.isEncrypted = false;
await admin.sync('sentinelone');

// On the third the threat is resolved, a manual group appears, and a second hotel is scored by it alone.
server.clock.advance({ days: 1 });
Object.assign(vendor.world.threats[0], { isResolved: true, updatedAt: server.clock.now() });
await admin.sync('sentinelone');
const annex = await admin.createHotel('ANX');
const { group } = await admin.post('/api/manual-entries/groups', { name: 'Training', description: 'Yearly' });
await admin.patch(`/api/manual-entries/sites/${annex.pid}`, { key: group.name, value: true });

const pathOf = ({ pid }, query = '') => `/dashboard/${pid}/explanation?${query}`;
const explain = (query = '') => admin.get(pathOf(hotel, query));
const named = (changes) => changes.map(({ kind, criterion }) => [kind, criterion].join(' ').trim());
const report = async (month: number, propertyPid?: number) =>
  textOf(await admin.post('/dashboard/download/report', { year: 2026, month, propertyPid }));

test('the losses lead from 100 to the score, on the first day with nothing to compare', async () => {
  const { losses, ...rest } = await explain(`to=${FIRST}`);
  expect(100 - totalOf(losses)).toBeCloseTo(EXAMPLE_A.overall, 2);
  expect(losses).toContainEqual({
    source: 'sentinelOne',
    criterion: 'diskNotEncrypted',
    points: expect.closeTo(3.75),
    figures: { count: 6, of: 40 },
  });
  expect(rest).toMatchObject({ day: FIRST, coverage: 100, from: null, changes: [] });
  expect(rest.sources).toEqual([
    { source: 'sentinelOne', arrived_at: `${FIRST}T12:00:00.000Z`, stale: false },
  ]);
});

test('the reasons add up to the change since the day before, or between any two days', async () => {
  const [third, second, first] = await overallScores(admin, hotel);
  const { changes } = await explain();
  expect(named(changes)).toEqual(['source_added', 'closed notResolved', 'ageing trojan']);
  expect(totalOf(changes)).toBeCloseTo(third - second, 8);

  const earlier = await explain(`from=${FIRST}&to=${SECOND}`);
  expect(named(earlier.changes)).toEqual(['found diskNotEncrypted', 'ageing trojan']);
  expect(totalOf(earlier.changes)).toBeCloseTo(second - first, 8);
  expect(
    (await readMoves(services, [hotel.pid, annex.pid], { from: FIRST, to: SECOND })).get(hotel.pid),
  ).toEqual({
    before: first,
    after: second,
    reason: expect.objectContaining({ kind: 'found', points: expect.closeTo(-1.25) }),
  });
});

test('an axis has only the losses and reasons that bear on it', async () => {
  const { losses, changes } = await explain(`to=${SECOND}&score=awareness`);
  expect(named(changes)).toEqual(['ageing trojan']);
  expect(losses.map(({ criterion }) => criterion)).toEqual([
    'notResolved',
    'trojan',
    'high',
    'critical',
    'medium',
  ]);
});

test('a day without a record stands for the nearest one, and the answer says which', async () => {
  expect(await explain('from=2020-01-01&to=2030-01-01')).toMatchObject({ day: THIRD, from: { day: FIRST } });
  const nothing = { day: null, score: null, losses: [], changes: [] };
  expect(await explain('to=2020-01-01')).toMatchObject(nothing);
  expect(await admin.get(pathOf(unscored))).toMatchObject(nothing);
});

test.each([
  [pathOf(hotel, `from=${THIRD}&to=${FIRST}`), 400, /must not be after/],
  [pathOf(hotel, 'from=2026-02-30'), 400, /from/],
  [pathOf(hotel, 'to=0000-01-01'), 400, /to/],
  [pathOf(hotel, 'score=luck'), 400, /score/],
  [pathOf({ pid: 999_999 }), 404, /./],
])('%s is refused', async (path, status, message) => {
  expect(await admin.send('GET', path)).toMatchObject({
    status,
    body: { message: expect.stringMatching(message) },
  });
});

test("the group's explanation is that of the mean over the caller's hotels", async () => {
  const { metrics } = await admin.get('/dashboard/overallscore');
  const [now, before] = metrics.map((metric) => metric.metric_overall_score);
  const { losses, changes } = await admin.get('/dashboard/explanation');
  expect(100 - totalOf(losses)).toBeCloseTo(now, 8);
  expect(totalOf(changes)).toBeCloseTo(now - before, 8);
  expect(changes.at(-1)).toMatchObject({ kind: 'hotels', values: { before: 1, after: 2 } });
  expect(losses[0]).toMatchObject({
    name: 'Training',
    hotels: [{ name: hotel.name, points: losses[0].points }],
  });

  expect(await stranger.get('/dashboard/explanation')).toMatchObject({
    score: null,
    losses: [],
    changes: [],
  });
});

test('a brief one has the same lines, and the hotels behind each come by a call of their own', async () => {
  const days = `from=${FIRST}`;
  const whole = await admin.get(`/dashboard/explanation?${days}`);
  const counted = (lines) => lines.map(({ hotels, ...line }) => ({ ...line, hotel_count: hotels?.length }));
  expect(await admin.get(`/dashboard/explanation?${days}&brief=true`)).toEqual({
    ...whole,
    losses: counted(whole.losses),
    changes: counted(whole.changes),
  });

  expect((await stranger.get(`/dashboard/explanation?${days}&brief=true`)).losses).toEqual([]);

  const behind = async (client, line) => {
    const name = ['kind', 'source', 'criterion'].flatMap((key) => (line[key] ? `${key}=${line[key]}` : []));
    return (await client.get(`/dashboard/explanation/hotels?${days}&${name.join('&')}`)).hotels;
  };
  // Disks are both a loss and a reason.
  expect(named(whole.changes)).toContain('found diskNotEncrypted');
  for (const line of [...whole.losses, ...whole.changes])
    expect(await behind(admin, line)).toEqual(line.hotels ?? []);
  expect(await behind(stranger, whole.losses[0])).toEqual([]);
});

test('the report says where the points went, why the score moved and what to fix', async () => {
  const text = await report(6, hotel.pid);
  expect(text).toMatch(/Full marks 100\.00 “Training” is switched off Manual entries −22\.22/);
  expect(text).toMatch(/Score on 17 June 2026 75\.60 .*8 of 40 disks are not encrypted \(before: 6\)/);
  expect(text).toMatch(/The best fixes As of 19 June 2026.* Training Manual entries \+22\.22/);
  expect(text).toContain('Encrypt the disks PC-01, PC-02 and 6 others +3.89');

  const ofGroup = await report(6);
  expect(ofGroup).toContain('Training, at 1 hotel');
  expect(ofGroup).toMatch(/The best fixes As of 19 June 2026.* Training Manual entries 1 \+/);
});

test('the leaderboard ranks among hotels of like size, by their mean number of agents', async () => {
  const agentsByDay = { S: [24], M: [20, 30], N: [99], L: [100] };
  for (const [code, counts] of Object.entries(agentsByDay)) {
    const sized = await admin.createHotel(code);
    for (const [index, agents] of counts.entries()) {
      const readings = { sentinelOne: { ...quietReading(), figures: { agents } } };
      await recordDays(services, sized, [`2026-05-1${index}`], { overall: agents, readings });
    }
  }
  await recordDays(services, annex, ['2026-05-10'], { overall: 50 });

  async function ranking(query: string) {
    const { leaderboard } = await admin.get(`/leaderboard?year=2026&${query}`);
    return leaderboard.map((row) => `${row.metric_rank} ${row.property_name}`);
  }
  expect(await ranking('month=5')).toContain('3 Hotel ANX');
  expect(await ranking('month=5&size=small')).toEqual(['1 Hotel S']);
  expect(await ranking('month=5&size=medium')).toEqual(['1 Hotel N', '2 Hotel M']);
  expect(await ranking('month=5&size=large')).toEqual(['1 Hotel L']);
  expect(await ranking('size=medium')).toEqual(['1 Hotel N', '2 Hotel A', '3 Hotel M']);
  expect((await admin.send('GET', '/leaderboard?size=huge')).status).toBe(400);
});

test("a past month's fixes are those of its last day, worth what the fix list said then", async () => {
  server.clock.advance({ days: 12 });
  const text = await report(6, hotel.pid);
  expect(text).toMatch(/The best fixes As of \d+ June 2026.* Training Manual entries \+22\.22/);
  expect(text).toContain('Encrypt the disks SentinelOne +3.89');
});
