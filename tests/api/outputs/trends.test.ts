import { describe, expect, test } from 'vitest';
import { filtersOfBacklog, filtersOfWork } from '#contract/trend-filters.ts';
import { setWholeFrom } from '#server/engine/findings/settings.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { recordDays } from '#tests/support/history.ts';
import { inventSpells } from '#tests/support/invented-ledger.ts';
import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { startTestServer } from '#tests/support/test-server.ts';

// There it is already the 18th, and still the 17th in UTC.
const server = await startTestServer({
  env: { POSTURE_TIME_ZONE: 'Pacific/Auckland' },
  now: '2026-06-17T14:00:00Z',
});
const { admin, clock, services } = server;
const { db, calendar } = services;
const TODAY = '2026-06-18';
const WHOLE_FROM = '2026-05-20';
const RANGE = { from: '2026-05-01', to: '2026-06-10' };

const north = await admin.createHotel('NRD', { name: 'North', tags: { Region: 'North' } });
const south = await admin.createHotel('STH', { name: 'South', tags: { Region: 'South' } });
const bought = await admin.createHotel('NEW', { name: 'Bought', tags: { Region: 'South' } });
const closing = await admin.createHotel('CLS', { name: 'Closing' });
const manager = await server.userOf('NRD,NEW');

await recordDays(services, north, ['2026-05-03', '2026-06-17'], { overall: 80.1 });
await recordDays(services, south, ['2026-05-03', '2026-05-30'], { overall: 70.7 });
await recordDays(services, south, ['2026-05-31', '2026-06-02'], { overall: 40, cap: 40 });
await recordDays(services, south, ['2026-06-03', '2026-06-17'], { overall: 60.3 });
await recordDays(services, bought, ['2026-06-01', '2026-06-17'], { overall: 99 });
await insertMany(db, 'unscored_days', [{ day: '2026-05-31', property_id: bought.pid, counted: true }]);
await recordDays(services, closing, ['2026-05-03', '2026-05-15'], { overall: 30.9 });
await recordDays(services, closing, ['2026-05-16', '2026-06-17'], { overall: 30, cap: 30, rank: 0 });

const FADING = new Set(['ransomware', 'botnet']);
const canOnlyFade = ({ source, criterion }) => source === 'fortinet' || FADING.has(criterion);
const spells = inventSpells(300, [north.pid, south.pid, closing.pid], clock.now(), calendar).map(
  ({ row }) => ({
    ...row,
    id: row.id + 10_000,
    closed_as: row.closed_at && (canOnlyFade(row) ? 'faded' : row.id % 4 === 0 ? 'retired' : 'fixed'),
  }),
);
await insertMany(db, 'findings', spells);
await setWholeFrom(db, WHOLE_FROM);

const read = (path, query, client = admin) => client.get(`${path}?${new URLSearchParams(query)}`);
const trendsOf = (query = {}, client = admin) => read('/trends', { ...RANGE, ...query }, client);
const behind = async (query, client = admin) =>
  (await read('/trends/hotels', { ...RANGE, ...query }, client)).hotels;
const pointOn = (line, day) => line.points.find((point) => point.day === day);
const namesOf = (hotels) => hotels.map(({ name }) => name);

describe('scores', () => {
  test.each([
    ['an admin', admin],
    ['a manager', manager],
  ])('are the dashboard’s for %s, to the last digit', async (_who, client) => {
    const { group } = await trendsOf({ to: '2026-05-31' }, client);
    const { metrics } = await client.get('/dashboard/overallscore?year=2026&month=5');
    expect(
      group.points.slice(2).map(({ score, scored, counted }) => [score, { scored, total: counted }]),
    ).toEqual(metrics.toReversed().map(({ metric_overall_score, hotels }) => [metric_overall_score, hotels]));
    expect(group.points[0]).toEqual({
      day: RANGE.from,
      score: null,
      scored: 0,
      counted: 0,
      like_for_like: null,
    });
  });

  test('like for like is not flattered by a bad hotel that closes, or a good one that is bought', async () => {
    const { group } = await trendsOf();
    const [first, last] = [pointOn(group, '2026-05-03'), pointOn(group, RANGE.to)];
    expect(last.score - first.score).toBeCloseTo(19.233);
    expect(last.like_for_like - first.like_for_like).toBeCloseTo(-5.2);
    expect(group.like_for_like_hotels).toBe(2);
    expect(namesOf(await behind({ only: 'like_for_like' }))).toEqual(['South', 'North']);
  });

  test('split by a tag, with the hotels that lack it last', async () => {
    const { series } = await trendsOf({ by: 'region' });
    expect(
      series.map((line) => [line.value, line.like_for_like_hotels, pointOn(line, '2026-06-01').score]),
    ).toEqual([
      ['North', 1, 80.1],
      ['South', 1, 69.5],
      [null, 0, null],
    ]);
    expect(series[1].points).toEqual((await trendsOf({ tag: 'Region:South' })).group.points);
    expect(namesOf(await behind({ by: 'Region' }))).toEqual(['Closing']);
  });

  test('open the hotels behind them, those with no score first', async () => {
    const southern = { by: 'Region', value: 'South', first: '2026-05-31' };
    expect(await behind({ ...southern, last: '2026-05-31' })).toMatchObject([
      { name: 'Bought', score: null, days_scored: 0, days_counted: 1, cap: null },
      { name: 'South', score: 40, days_scored: 1, days_counted: 1, cap: 40 },
    ]);
    expect(await behind({ ...southern, last: '2026-06-03' })).toMatchObject([
      { name: 'South', score: (3 * 40 + 60.3) / 4, days_scored: 4 },
      { name: 'Bought', score: 99, days_scored: 3, days_counted: 4 },
    ]);
    expect(namesOf(await behind({}, manager))).toEqual(['North', 'Bought']);
  });

  test('a cap is marked where it begins, or on the first day, at the caller’s hotels that counted', async () => {
    expect((await trendsOf()).caps).toEqual([{ day: '2026-05-31', hotels: 1 }]);
    expect((await trendsOf({ from: '2026-06-02' })).caps).toEqual([{ day: '2026-06-02', hotels: 1 }]);
    expect((await trendsOf({}, manager)).caps).toEqual([]);
    const capped = await behind({ only: 'newly_capped', first: '2026-05-31', last: '2026-05-31' });
    expect(namesOf(capped)).toEqual(['South']);
  });
});

describe('findings', () => {
  test.each([
    ['by week', { step: 'week' }, {}, admin],
    ['with a tag', { step: 'month', to: TODAY }, { tag: 'Region:South' }, admin],
    ['for a manager', { step: 'month' }, {}, manager],
  ])('%s, each figure is the total of its list', async (_name, query, tag, client) => {
    const { work, to } = await trendsOf({ ...query, ...tag }, client);
    const covered = [...work.stretches.filter(({ figures }) => figures), { to, figures: work.total }];
    const asked = [
      ...covered.map((stretch) => [stretch.figures, filtersOfWork(stretch.figures.from, stretch.to)]),
      [work.backlog, filtersOfBacklog(to)],
    ];
    for (const [figures, lists] of asked) {
      for (const [name, filters] of Object.entries(lists)) {
        const { total } = await read('/findings', { ...filters, ...tag, limit: 1 }, client);
        expect([name, filters, total]).toEqual([name, filters, figures[name]]);
      }
    }
    expect(Object.values({ ...work.total, ...work.backlog })).not.toContain(0);
  });

  test('count faults apart from events, and only a fix as work done', async () => {
    const isCovered = (at) => at && calendar.dayOf(at) >= WHOLE_FROM && calendar.dayOf(at) <= RANGE.to;
    const opened = spells.filter(({ opened_at }) => isCovered(opened_at));
    const fixed = spells.filter(({ closed_at, closed_as }) => isCovered(closed_at) && closed_as === 'fixed');
    const due = fixed.filter(({ due_on }) => due_on);
    const onTime = due.filter(({ closed_at, due_on }) => calendar.dayOf(closed_at) <= due_on);
    const days = fixed.map((spell) => Math.floor((spell.closed_at - spell.opened_at) / DAY_MS));
    days.sort((one, other) => one - other);

    expect((await trendsOf()).work.total).toEqual({
      from: WHOLE_FROM,
      opened: opened.filter((spell) => !canOnlyFade(spell)).length,
      events: opened.filter(canOnlyFade).length,
      fixed: fixed.length,
      fixed_on_time: onTime.length,
      fixed_late: due.length - onTime.length,
      on_time_share: onTime.length / due.length,
      median_days_to_fix: (days[(days.length - 1) >> 1] + days[days.length >> 1]) / 2,
    });
  });

  test('days before the ledger was whole are not covered, rather than zero', async () => {
    const { work } = await trendsOf({ to: '2026-05-26' });
    expect(work.stretches.map(({ from, to, figures }) => [from, to, figures?.from])).toEqual([
      ['2026-05-01', '2026-05-03', undefined],
      ['2026-05-04', '2026-05-10', undefined],
      ['2026-05-11', '2026-05-17', undefined],
      ['2026-05-18', '2026-05-24', WHOLE_FROM],
      ['2026-05-25', '2026-05-26', '2026-05-25'],
    ]);
    expect((await trendsOf({ to: '2026-05-19' })).work).toMatchObject({ total: null, backlog: null });
  });
});

test('the range is a year by default, and is cut at today', async () => {
  const usual = await admin.get('/trends?to=2026-12-31');
  expect(usual).toMatchObject({ from: '2025-06-19', to: TODAY, series: [], work: { step: 'month' } });
  expect(usual.group.points).toHaveLength(365);
});

test.each([
  ['/trends?from=2026-06-02&to=2026-06-01', 'days_out_of_order'],
  ['/trends?from=2026-06-19', 'findings_of_future_day'],
  ['/trends?from=2023-06-18', 'trend_too_long'],
  ['/trends?to=0226-06-18', 'trend_too_early'],
  ['/trends/hotels?from=2026-06-02&first=2026-06-01', 'day_outside_trend'],
  ['/trends/hotels?value=South', 'trend_value_without_tag'],
  ['/findings?closed_as=fixed', 'filter_of_closed_findings'],
  ['/findings?opened_from=2026-06-02&opened_to=2026-06-01', 'days_out_of_order'],
])('%s is refused', async (path, code) => {
  expect(await admin.send('GET', path)).toMatchObject({ status: 400, body: { code } });
});

test('there is no target until an admin sets one, which is audited', async () => {
  expect((await trendsOf()).target).toBeNull();
  await admin.patch('/trends/settings', { target: 82.5 });
  expect((await trendsOf({}, manager)).target).toBe(82.5);
  const { entries } = await admin.get('/audit?limit=1');
  expect(entries).toMatchObject([
    { action: 'trend-target-changed', before: { target: null }, after: { target: 82.5 } },
  ]);

  const stale = await admin.send('PATCH', '/trends/settings', { target: 90, expected: { target: null } });
  expect(stale.status).toBe(409);
  expect((await admin.send('PATCH', '/trends/settings', { target: 101 })).status).toBe(400);
  await admin.patch('/trends/settings', { target: null });
  expect((await trendsOf()).target).toBeNull();
});

// These change the history, so they come last.
describe('what is kept in memory', () => {
  const scoreOn = async (day) => pointOn((await trendsOf({ to: TODAY })).group, day).score;

  test('follows a deleted hotel, and finished days that were written again', async () => {
    expect(await scoreOn('2026-06-16')).toBeCloseTo(79.8);
    await admin.delete(`/properties/${bought.pid}`);
    expect(await scoreOn('2026-06-16')).toBeCloseTo(70.2);

    // Days that are filled in anew after a clock's repair have the same `written_at` as before.
    await db.updateTable('daily_records').set({ overall: 50 }).execute();
    await services.scores.update();
    expect(await scoreOn('2026-05-05')).toBe(50);
  });

  test('follows today’s syncs and weight edits, and takes no first fill for opened findings', async () => {
    const ofToday = () => trendsOf({ from: TODAY, to: TODAY, tag: 'Region:Isles' });
    expect(await scoreOn(TODAY)).toBeNull();
    const vendor = await startExampleA();
    const hotel = await addScoredHotel(admin, vendor, 'A').finally(() => vendor.stop());
    await admin.post('/properties/tags', { pids: [hotel.pid], name: 'Region', value: 'Isles' });
    await admin.patch('/api/fortinet/core/configuration', { api_scoring_weight: 33, reason: 'Audit advice' });
    const { metrics } = await admin.get(`/dashboard/${hotel.pid}`);
    expect(await scoreOn(TODAY)).toBe(metrics[0].metric_overall_score);
    const { work, weight_changes } = await ofToday();
    expect(weight_changes.at(-1)).toMatchObject({ day: TODAY, reason: 'Audit advice' });
    expect(work.backlog.open).toBeGreaterThan(0);
    expect(work.total.opened).toBe(work.backlog.open);

    // As an upgrade finds it: the facts are there, and the ledger is not.
    await db.deleteFrom('findings').execute();
    await db.deleteFrom('ledger').execute();
    await services.scores.fillLedger();
    await services.scores.update();
    expect((await ofToday()).work).toMatchObject({
      total: { opened: 0 },
      backlog: { open: work.backlog.open },
    });
  });
});
