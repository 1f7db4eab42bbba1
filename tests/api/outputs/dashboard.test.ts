import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { leaguesOf } from '#server/features/leagues/leagues.ts';
import { awardDueMedals } from '#server/features/medals/award.ts';
import { recordDays } from '#tests/support/history.ts';
import { EXAMPLE_A, EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const WEDNESDAY = '2026-06-17T00:00:00Z';
const server = await startTestServer({ now: WEDNESDAY, env: { POSTURE_TIME_ZONE: 'Pacific/Auckland' } });
const { admin } = server;

const record = (hotel, days, fields) => recordDays(server.services, hotel, days, fields);
const scoresOf = (metrics) => metrics.map((metric) => [metric.day, metric.metric_overall_score]);
const namesOf = (rows) => rows.map((row) => row.property_name ?? row.name);
const leaderboard = async (query = '', client = admin) =>
  (await client.get(`/leaderboard${query}`)).leaderboard;
const medals = async () =>
  (await admin.get('/leaderboard/medals')).medals.map(({ day, medal, name }) => [day, medal, name]);

let a, b, c, hidden;

beforeEach(async () => {
  await server.services.db.deleteFrom('properties').execute();
  [a, b, c] = await Promise.all(['A', 'B', 'C'].map((code) => admin.createHotel(code)));
  hidden = await admin.createHotel('H', { is_visible: false });
  await server.services.db.deleteFrom('judged_weeks').execute();
});

describe('daily records', () => {
  beforeEach(async () => {
    await record(a, ['2026-05-01', '2026-06-16'], { overall: 70, rank: 2 });
    await record(a, ['2026-06-17'], { overall: 80, awareness: null, rank: 2 });
    await record(b, ['2026-06-16', '2026-06-17'], { overall: 60 });
    await record(hidden, ['2026-06-17'], { overall: 10, rank: 0 });
  });

  test("a hotel's come newest first, whole or shortened", async () => {
    const days = async (query) => (await admin.get(`/dashboard/${a.pid}${query}`)).metrics;
    expect(await days('')).toHaveLength(48);
    expect(scoresOf(await days('?days=2'))).toEqual([
      ['2026-06-17', 80],
      ['2026-06-16', 70],
    ]);
    expect(await days('?year=2026&month=5')).toHaveLength(31);
    expect((await admin.get('/dashboard')).metrics).toHaveLength(30 + 2 + 1);
  });

  test("the group's are the mean over the caller's visible hotels that have a score", async () => {
    const { metrics } = await admin.get('/dashboard/overallscore?days=3');
    expect(scoresOf(metrics)).toEqual([
      ['2026-06-17', 70],
      ['2026-06-16', 65],
      ['2026-06-15', 70],
    ]);
    expect(metrics[0].metric_awareness).toBe(60);

    const manager = await server.userOf('B,H');
    expect((await admin.get('/dashboard/summary')).metrics).toHaveLength(30);
    for (const path of ['/dashboard/overallscore', '/dashboard/summary']) {
      expect(scoresOf((await manager.get(path)).metrics)).toEqual([
        ['2026-06-17', 60],
        ['2026-06-16', 60],
      ]);
    }
  });

  test('a hidden hotel is offered only to those whose rights name it', async () => {
    const manager = await server.userOf('B,H');
    const choices = async (client) => namesOf((await client.get('/dashboard/properties/list')).properties);
    const all = await choices(server.admin);
    expect(await server.admin.get('/dashboard/properties/list?limit=1&sort=-name')).toMatchObject({
      properties: [{ name: all.at(-1) }],
      total: all.length,
    });
    expect(await choices(admin)).toEqual(['Hotel A', 'Hotel B', 'Hotel C']);
    expect(await choices(manager)).toEqual(['Hotel B', 'Hotel H']);
  });

  test('of another hotel, a user sees the rankings and nothing else', async () => {
    const manager = await server.userOf('B');
    await admin.get(`/dashboard/${a.pid}/summary`);
    for (const path of [`/dashboard/${a.pid}`, `/dashboard/${a.pid}/summary`, '/dashboard/details/A']) {
      expect((await manager.send('GET', path)).status).toBe(403);
    }
    expect((await manager.get('/dashboard')).metrics.map(({ property }) => property.name)).toEqual([
      'Hotel B',
      'Hotel B',
    ]);
    expect(namesOf(await leaderboard('', manager))).toEqual(['Hotel A', 'Hotel B']);
  });

  test('the top list holds the mean of seven days and the change since the day before', async () => {
    expect((await admin.get('/dashboard/top/properties/weeks')).top7days).toEqual([
      { pid: a.pid, name: 'Hotel A', image: null, score: 500 / 7, change: 10, provisional: false },
      { pid: b.pid, name: 'Hotel B', image: null, score: 60, change: 0, provisional: false },
    ]);
  });

  test("a summary gives the hotel's last rank, its change on the month before and all its medals", async () => {
    await awardDueMedals(server.services.db, '2026-06-17');
    await server.services.db
      .updateTable('daily_records')
      .set({ rank: 0 })
      .where('day', '=', '2026-06-17')
      .execute();
    const standingOf = async (hotel) => (await admin.get(`/dashboard/${hotel.pid}/summary`)).standing;
    expect(await standingOf(a)).toEqual({
      rank: 2,
      score: 80,
      change: 10,
      medals: { gold: 6, silver: 0, bronze: 0 },
    });
    expect(await standingOf(hidden)).toMatchObject({ rank: null, change: null });
    expect(await standingOf(c)).toBeNull();
  });
});

describe('the leaderboard', () => {
  test('a month and a year are the mean of their own days, against the period before', async () => {
    await record(a, ['2025-12-31'], { overall: 50 });
    await record(a, ['2026-01-01'], { overall: 60 });
    await record(a, ['2026-01-31'], { overall: 80 });
    await record(a, ['2026-02-01'], { overall: 40 });
    const rowOf = async (query) => (await leaderboard(query))[0];

    expect(await rowOf('?month=1&year=2026')).toMatchObject({
      metric_overall_score: 70,
      metric_evolution: 40,
    });
    expect(await rowOf('?year=2026')).toMatchObject({ metric_overall_score: 60, metric_evolution: 20 });
    expect(await rowOf('?year=2025')).toMatchObject({ metric_evolution: 0, has_evolution: false });
    expect(await leaderboard('?month=3&year=2026')).toEqual([]);
  });

  test('a finished month counts once, with the days that were recorded in it later', async () => {
    await record(a, ['2026-05-31', '2026-06-01'], { overall: 60 });
    await record(a, ['2026-04-30'], { overall: 90 });
    await record(a, ['2026-05-01'], { overall: 30 });
    const summed = await server.services.db
      .selectFrom('monthly_totals')
      .selectAll()
      .orderBy('last_day')
      .execute();
    expect(summed).toMatchObject([
      { last_day: '2026-04-30', days: 1, overall: 90 },
      { last_day: '2026-05-31', days: 2, overall: 90 },
    ]);
    expect(await leaderboard('?year=2026')).toMatchObject([{ metric_overall_score: 60 }]);
    expect(await leaderboard('?year=2026&month=5')).toMatchObject([
      { metric_overall_score: 45, metric_evolution: -50 },
    ]);
  });

  test('provisional scores come last, and equal ones go by the score without bonus', async () => {
    await record(a, ['2026-06-17'], { overall: 99, coverage: 50 });
    await record(b, ['2026-06-17'], { overall: 80, bonus: 5 });
    await record(c, ['2026-06-17'], { overall: 80 });
    const rows = await leaderboard();
    expect(rows.map((row) => [row.metric_rank, row.property_name, row.provisional])).toEqual([
      [1, 'Hotel C', false],
      [2, 'Hotel B', false],
      [3, 'Hotel A', true],
    ]);
  });

  test('a hotel that is renamed or deleted shows so at once, and one that is hidden stays in a finished month', async () => {
    for (const hotel of [a, b, c]) await record(hotel, ['2026-05-10'], { overall: 80 });
    const names = async () => namesOf(await leaderboard('?month=5&year=2026'));
    expect(await names()).toEqual(['Hotel A', 'Hotel B', 'Hotel C']);
    await admin.put(`/properties/${a.pid}`, { name: 'Zénith' });
    expect(await names()).toEqual(['Hotel B', 'Hotel C', 'Zénith']);
    await admin.put(`/properties/${b.pid}`, { is_visible: false });
    await admin.delete(`/properties/${c.pid}`);
    expect(await names()).toEqual(['Hotel B', 'Zénith']);
  });

  test.each(['?month=13&year=2026', '?month=0&year=2026', '?month=6', '?year=soon'])(
    '%s is refused',
    async (query) => {
      expect((await admin.send('GET', `/leaderboard${query}`)).status).toBe(400);
    },
  );
});

test('with leaders only, a manager sees the first three and their own rank, and other roles see all', async () => {
  const [d, e, f] = await Promise.all(
    ['D', 'E', 'F'].map((code) => admin.createHotel(code, { tags: { Region: 'South' } })),
  );
  for (const [index, hotel] of [a, b, c, d, e, f].entries())
    await record(hotel, ['2026-06-17'], { overall: 90 - index, rank: index + 1 });
  const [manager, analyst] = [await server.userOf('E'), await server.userOf('E', { role: 'analyst' })];
  const paths = [
    '/leaderboard',
    '/leaderboard?year=2026&tag=Region:South',
    '/dashboard/top/properties/weeks?tag=Region:South',
    '/dashboard/summary',
    '/dashboard/summary?tag=Region:South',
    `/dashboard/${e.pid}/summary`,
  ];
  const answers = (client) => Promise.all(paths.map((path) => client.get(path)));
  const peers = async (client) => (await client.get('/hotels?peers_by=Region')).hotels[0].peers;
  const whole = await answers(manager);
  for (const answer of whole) expect(JSON.stringify(answer)).toContain('Hotel D');

  await admin.put('/leaderboard/settings', { leaders_only: true });
  onTestFinished(() => admin.put('/leaderboard/settings', { leaders_only: false }));
  expect(await answers(analyst)).toEqual(whole);
  const [board, tagged, ...tops] = await answers(manager);
  expect(JSON.stringify([board, tagged, tops])).not.toMatch(/Hotel [DF]/);
  expect(board).toMatchObject({
    out_of: 6,
    leaderboard: [1, 2, 3, 5].map((metric_rank) => ({ metric_rank })),
  });
  expect(tagged).toMatchObject({ out_of: 3, leaderboard: [{ pid: e.pid, metric_rank: 2 }] });
  for (const { top7days } of tops) expect(namesOf(top7days)).toEqual(['Hotel A', 'Hotel B', 'Hotel C']);
  expect(tops.at(-1)).toMatchObject({ standing: { rank: 5 }, leaders_only: true });
  expect([await peers(manager), await peers(analyst)]).toMatchObject([null, { median: 86 }]);
  expect(await answers(analyst)).toEqual(whole);

  const released = await manager.send('GET', '/leaderboard', undefined, { 'user-agent': 'Electron/41.0.0' });
  expect(namesOf(released.body.leaderboard)).toEqual(['Hotel A', 'Hotel B', 'Hotel C']);
});

test("a medal needs a visible hotel, five fully covered days and no cap, and shows on Sunday's record", async () => {
  await record(hidden, ['2026-06-08', '2026-06-14'], { overall: 99 });
  await record(a, ['2026-06-08'], { overall: 70, cap: 70 });
  await record(a, ['2026-06-09', '2026-06-14'], { overall: 98 });
  await record(b, ['2026-06-07', '2026-06-11'], { overall: 90 });
  await record(b, ['2026-06-12', '2026-06-14'], { overall: 90, coverage: 99 });
  await record(c, ['2026-06-10', '2026-06-16'], { overall: 50 });
  await Promise.all([1, 2].map(() => awardDueMedals(server.services.db, '2026-06-17')));

  expect(await medals()).toEqual([['2026-06-14', 'gold', 'Hotel C']]);
  const { metrics } = await admin.get(`/dashboard/${c.pid}`);
  expect(metrics.filter((metric) => metric.metric_gold_medal === 1).map(({ day }) => day)).toEqual([
    '2026-06-14',
  ]);
  expect((await leaderboard()).at(-1)).toMatchObject({ metric_gold_medal: 1, metric_rewards: 1 });

  await admin.put(`/properties/${hidden.pid}`, { is_visible: true });
  expect(await medals()).toHaveLength(1);
});

test('manual entries alone lead no ranking and win no medal, whatever their coverage', async () => {
  await record(a, ['2026-05-20', '2026-06-17'], { overall: 100, provisional: true });
  await record(b, ['2026-05-20', '2026-06-17'], { overall: 50 });
  await awardDueMedals(server.services.db, '2026-06-17');

  const { top7days } = await admin.get('/dashboard/summary');
  for (const rows of [await leaderboard(), await leaderboard('?year=2026&month=5'), top7days]) {
    expect(namesOf(rows)).toEqual(['Hotel B', 'Hotel A']);
    expect(rows.map((row) => row.provisional)).toEqual([false, true]);
  }
  expect(new Set((await medals()).map(([, , name]) => name))).toEqual(new Set(['Hotel B']));
});

test('each league has its medals and its most improved, and switching them off moves no medal', async () => {
  const { db } = server.services;
  const codes = Array.from({ length: 44 }, (_, index) => `L${index}`);
  await admin.post(
    '/properties/import',
    Buffer.from(['name,code,address', ...codes.map((code) => `${code},${code},Here`)].join('\n')),
  );
  const ids = await db
    .selectFrom('properties')
    .select('id')
    .where('code', 'in', codes)
    .orderBy('id')
    .execute();
  const readings = (agents, unencrypted = 0.5) => ({
    sentinelOne: {
      measures: { diskNotEncrypted: { level: unencrypted, count: agents * unencrypted, of: agents } },
      cap: 100,
      figures: { agents },
      arrivedAt: WEDNESDAY,
    },
  });
  const week = ['2026-06-08', '2026-06-14'];
  await record(a, ['2026-05-31', '2026-06-07'], { overall: 99, readings: readings(8) });
  await record(a, week, { overall: 99, readings: readings(800, 0.25) });
  await record(b, week, { overall: 98, readings: readings(500) });
  for (const [index, { id }] of ids.entries())
    await record({ pid: id }, ['2026-06-01', '2026-06-14'], {
      overall: 90 - index,
      readings: readings(10 + index),
    });

  onTestFinished(() => server.clock.set(WEDNESDAY));
  const pastJune = { ...server.services, clock: { now: () => new Date('2026-07-02') } };
  expect(await leaguesOf(pastJune, { year: 2026, month: 6 }), 'a month without medals').toHaveLength(2);
  await awardDueMedals(db, '2026-06-17');
  const wonInWeek = async () =>
    (await admin.get('/leaderboard/medals')).medals
      .filter(({ day }) => day === '2026-06-14')
      .map(({ league, medal, name }) => `${league} ${medal} ${name}`);
  // Hotel A was small at the draw, and Hotels B and C opened after it.
  const won = [
    '1 gold Hotel B',
    '1 silver L21',
    '1 bronze L22',
    '2 gold Hotel A',
    '2 silver L0',
    '2 bronze L1',
  ];
  expect(await wonInWeek()).toEqual(won);
  expect((await leaderboard()).slice(0, 2)).toMatchObject([
    { pid: a.pid, metric_rank: 1, league: 2 },
    { pid: b.pid, metric_rank: 2, league: 1 },
  ]);
  expect((await admin.get('/leaderboard/leagues')).leagues).toEqual([
    { number: 1, hotels: 24, agents: { fewest: 31, most: 500 }, most_improved: [] },
    {
      number: 2,
      hotels: 23,
      agents: { fewest: 8, most: 30 },
      most_improved: [{ pid: a.pid, name: 'Hotel A', points: expect.closeTo(6.25) }],
    },
  ]);

  await admin.put('/leaderboard/settings', { leaders_only: true });
  const manager = await server.userOf('L43');
  const shown = await leaderboard('', manager);
  await admin.put('/leaderboard/settings', { leaders_only: false });
  expect(namesOf(shown)).toEqual(['Hotel A', 'Hotel B', 'L0', 'L1', 'L21', 'L22', 'L43']);
  expect(shown.at(-1)).toMatchObject({ metric_rank: 46, league: 1, league_place: { rank: 24, out_of: 24 } });

  await admin.put('/leaderboard/leagues', { by_size: false });
  expect(await wonInWeek()).toEqual(won);
  expect(await admin.get('/leaderboard/leagues')).toMatchObject({ by_size: false, leagues: [{ number: 1 }] });
  server.clock.set('2026-07-01T00:00:00Z');
  expect((await admin.get('/leaderboard/leagues?year=2026&month=6')).leagues).toHaveLength(2);

  // A missed week that spans two months is played in the later one's draw, in which Hotel A is large.
  await db.updateTable('installation').set({ has_leagues: true }).execute();
  await record(a, ['2026-06-29', '2026-07-05'], { overall: 99, readings: readings(800) });
  const unscored = ids.map(({ id }) => ({ day: '2026-07-01', property_id: id, counted: true }));
  await db.insertInto('unscored_days').values(unscored).execute();
  await awardDueMedals(db, '2026-07-20');
  expect((await admin.get('/leaderboard/medals?year=2026&month=7')).medals).toMatchObject([
    { day: '2026-07-05', name: 'Hotel A', medal: 'gold', league: 1 },
  ]);
});

test("a week ends at midnight in the group's time zone, and weeks missed while down are judged", async () => {
  await record(a, ['2026-06-15', '2026-06-20'], { overall: 80 });
  server.clock.set('2026-06-21T11:59:00Z');
  await server.runJob('write-daily-records');
  expect(await medals()).toEqual([]);
  server.clock.set('2026-06-21T12:00:00Z');
  await server.runJob('write-daily-records');
  expect(await medals()).toEqual([['2026-06-21', 'gold', 'Hotel A']]);

  await record(b, ['2026-06-22', '2026-07-03'], { overall: 80 });
  server.clock.set('2026-07-14T00:00:00Z');
  await server.runJob('write-daily-records');
  expect((await medals()).map(([day]) => day)).toEqual(['2026-07-05', '2026-06-28', '2026-06-21']);
});

test("a vendor's facts reach the details, and a new weight reaches the rankings at once", async ({
  onTestFinished,
}) => {
  const vendor = await startExampleA(server.clock.now);
  onTestFinished(() => vendor.stop());
  await admin.patch('/api/sentinelone/configuration/general', vendor.settings);
  await admin.sync('sentinelone');
  await admin.link('sentinelOne', EXAMPLE_SITE, a.name);

  const { details } = await admin.get('/dashboard/details/a');
  expect(details.scoresSentinelOne).toMatchObject([
    { agents: 40, threats: 1, encrypted_disk: 34, out_of_date: 4 },
  ]);
  expect(details.scoresDnsFilter).toEqual([]);
  expect((await admin.get('/dashboard/details/A?year=2025')).details.scoresSentinelOne).toEqual([]);

  const shown = async () => [
    (await leaderboard())[0].metric_overall_score,
    (await admin.get('/dashboard/summary')).top7days[0].score,
    (await admin.get(`/dashboard/${a.pid}/summary`)).metrics[0].metric_overall_score,
  ];
  for (const score of await shown()) expect(score).toBeCloseTo(EXAMPLE_A.overall, 2);

  const { scores_weights } = await admin.get('/api/sentinelone/core/configuration');
  const disksAlone = scores_weights.scores_weight.map((weights) =>
    weights.category === 'disk-encryption'
      ? weights
      : { ...weights, awareness: 0, compliance: 0, experience: 0 },
  );
  await admin.patch('/api/sentinelone/core/configuration', { scores_weights: { scores_weight: disksAlone } });
  for (const score of await shown()) expect(score).toBeCloseTo(85, 2);
});
