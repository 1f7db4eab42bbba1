import { expect, test } from 'vitest';
import { diceFor, pick } from '#server/host/demo/dice.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import { textOf } from '#tests/support/pdf.ts';
import { png } from '#tests/support/pictures.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer({ now: '2025-12-22T12:00:00Z' });
const { admin, services } = server;
const REPORT = '/dashboard/download/report';

/** With a share of unencrypted disks it has a score, from data that never goes stale. */
async function addHotel(code: string, Region: string, unencrypted?: number) {
  const hotel = await admin.createHotel(code, { tags: { Region } });
  if (unencrypted === undefined) return hotel;
  const reading = {
    measures: { diskNotEncrypted: { level: unencrypted, count: 0, of: 0 } },
    cap: 100,
    figures: {},
    arrivedAt: '2030-01-01T00:00:00.000Z',
  };
  await services.scores.change(({ trx }) =>
    trx
      .insertInto('readings')
      .values({ property_id: hotel.pid, source: 'sentinelOne', reading: JSON.stringify(reading) })
      .execute(),
  );
  return hotel;
}

const a = await addHotel('A', 'North', 0.1);
const b = await addHotel('B', 'South', 0.2);
const c = await addHotel('C', 'South', 0.3);
const d = await addHotel('D', 'North', 0.4);
const unscored = await addHotel('U', 'South');
const manager = await server.userOf('A,C');

const change = (hotel, fields) => admin.put(`/properties/${hotel.pid}`, fields);
const namesOf = (rows) => rows.map((row) => (row.property_name ?? row.name).replace('Hotel ', '')).join('');
const today = () => services.calendar.dayOf(server.clock.now());
const passDays = (days: number) => server.clock.set(`${addDays(today(), days)}T12:00:00Z`);

test("an unscored hotel covers nothing, within the caller's rights and tag", async () => {
  const summary = await admin.get('/dashboard/summary?tag=Region:South');
  expect(summary.hotels).toEqual({ scored: 2, total: 3 });
  expect(summary.metrics).toMatchObject([{ coverage: 200 / 3, provisional: true, hotels: summary.hotels }]);
  expect(await admin.get('/dashboard/explanation?tag=Region:South')).toMatchObject({
    coverage: 200 / 3,
    provisional: true,
  });
  expect((await admin.get('/dashboard/summary')).metrics).toMatchObject([
    { coverage: 80, provisional: false },
  ]);
  expect((await manager.get('/dashboard/summary')).hotels).toEqual({ scored: 2, total: 2 });

  const added = await addHotel('N', 'East');
  expect((await admin.get('/dashboard/summary')).hotels).toEqual({ scored: 4, total: 6 });
  expect(await admin.get('/dashboard/summary?tag=Region:East')).toMatchObject({
    metrics: [],
    hotels: { scored: 0, total: 1 },
  });
  const text = await textOf(await admin.post(REPORT, { year: 2025, month: 12 }));
  expect(text).toContain('4 of 6 hotels scored');
  expect(text).toContain('had none on 22 December 2025: Hotel N, Hotel U.');
  await admin.delete(`/properties/${added.pid}`);
});

test("a tag ranks all of its hotels, but its means and report hold only the caller's", async () => {
  const { leaderboard } = await manager.get('/leaderboard?tag=region:south');
  expect(leaderboard).toMatchObject([
    { pid: b.pid, metric_rank: 1 },
    { pid: c.pid, metric_rank: 2 },
  ]);
  const summary = await manager.get('/dashboard/summary?tag=Region:South');
  expect([namesOf(summary.top7days), namesOf(summary.leaders), summary.hotels.total]).toEqual([
    'BC',
    'BC',
    1,
  ]);
  const ofC = await server.userOf('C');
  expect(namesOf((await ofC.get('/dashboard/summary')).leaders), 'the same hotels, but no tag').toBe('ABC');
  expect(namesOf((await manager.get('/dashboard/top/properties/weeks?tag=Region:North')).top7days)).toBe(
    'AD',
  );
  expect((await admin.get('/leaderboard?tag=Region:Mars')).leaderboard).toEqual([]);

  const month = { year: 2025, month: 12 };
  const { headers, body } = await manager.send('POST', REPORT, { ...month, tag: 'Region:South' });
  expect(headers.get('content-disposition')).toContain('report-Region_South-2025-12.pdf');
  const text = await textOf(body);
  expect(text).toContain(
    'Region: South The hotels with this tag that you have access to 1 of 1 hotel scored',
  );
  expect(text).toContain('2 Hotel C');
  expect(text).not.toMatch(/Hotel [ABU]\b/);
  expect(await textOf(await admin.post(`${REPORT}?tag=Region:Mars`, month))).toContain('has this tag');
});

test("a hotel that stops counting leaves today's views, and only a sold one leaves the lists", async () => {
  await admin.put(`/properties/${a.pid}/thumbnail`, png(8, 8));
  passDays(7);
  await change(a, { is_visible: false });
  await change(b, { status: 'closed' });
  await change(c, { status: 'sold' });

  const { hotels, leaders, top7days, metrics } = await admin.get('/dashboard/summary');
  expect([hotels, namesOf(leaders), namesOf(top7days)]).toEqual([{ scored: 1, total: 2 }, 'D', 'D']);
  expect(await admin.get('/hotels')).toMatchObject({ scored: 3, total: 4, counted: hotels });
  expect(metrics[1].hotels).toEqual({ scored: 4, total: 5 });
  expect(namesOf((await admin.get('/leaderboard/medals')).medals)).toBe('ABC');
  expect(namesOf((await admin.get('/leaderboard/medals?tag=Region:South')).medals)).toBe('BC');
  expect((await (await server.userOf('D')).send('GET', `/properties/${a.pid}/thumbnail`)).status).toBe(200);

  expect(namesOf((await admin.get('/dashboard/properties/list')).properties)).toBe('BDU');
  expect(JSON.stringify(await admin.get('/dashboard'))).not.toContain('Hotel C');
  expect(JSON.stringify(await admin.get('/api/manual-entries/sites'))).not.toContain('Hotel C');
  const newestOf = async (hotel) => (await admin.get(`/dashboard/${hotel.pid}`)).metrics[0];
  expect(await newestOf(b)).toMatchObject({ day: '2025-12-29', metric_rank: 0 });
  expect(await newestOf(c)).toMatchObject({ day: '2025-12-28', metric_rank: 3 });

  for (const hotel of [a, b, c]) await change(hotel, { is_visible: true, status: 'open' });
});

/** The answers about days and periods that are over, each under a name of its own. */
async function finishedAnswers(withReports: boolean) {
  const answers = new Map<string, unknown>();
  const ask = async (path: string) => void answers.set(path, await admin.get(path));
  for (const [name, client] of Object.entries({ admin, manager })) {
    for (const metric of (await client.get('/dashboard/overallscore')).metrics) {
      if (metric.day < today()) answers.set(`${name}'s mean on ${metric.day}`, metric);
    }
  }
  for (const to of ['2025-12-30', '2026-01-03'].filter((day) => day < today())) {
    await ask(`/dashboard/explanation?to=${to}`);
  }
  for (const [year, month, last] of [
    [2025, 12, '2025-12-31'],
    [2026, 1, '2026-01-31'],
  ] as const) {
    if (last >= today()) continue;
    for (const path of ['/leaderboard', '/leaderboard/medals', `/dashboard/${a.pid}`]) {
      await ask(`${path}?year=${year}&month=${month}`);
    }
    if (month === 12) await ask(`/leaderboard?year=${year}&tag=Region:South`);
    for (const propertyPid of withReports ? [null, b.pid] : []) {
      const text = await textOf(await admin.post(REPORT, { year, month, propertyPid }));
      // The footers give today's date.
      const fixed = text.replaceAll(/Made on .*?\d{4}|Page \d of \d/g, '');
      answers.set(`report of ${propertyPid} for ${last}`, fixed);
    }
  }
  return answers;
}

test('no run of hiding, closing, selling, reopening and adding changes a finished day, month or report', async () => {
  const CHANGES = [
    { is_visible: false },
    { status: 'closed' },
    { status: 'sold' },
    { status: 'open', is_visible: true },
    { status: 'open', is_visible: true },
  ] as const;
  const dice = diceFor('who counted');
  const firstSeen = new Map<string, unknown>();
  await admin.post('/quests', { title: 'Train', description: 'Do it.', score: 2 });

  for (const [step, days] of [1, 1, 1, 0, 3, 9, 0, 17, 1, 1, 0, 2].entries()) {
    passDays(days);
    for (const turn of [1, 2]) {
      await change(pick([a, b, c, d, unscored], dice(step, turn)), pick(CHANGES, dice(step, -turn)));
    }
    if (step % 4 === 3) await addHotel(`N${step}`, 'South');

    const answers = await finishedAnswers([2, 6, 9, 11].includes(step));
    for (const [name, answer] of answers) {
      if (!firstSeen.has(name)) firstSeen.set(name, answer);
      expect(answer, `${name}, at step ${step}`).toEqual(firstSeen.get(name));
    }
    const gone = [...firstSeen.keys()].filter((name) => !answers.has(name) && !name.startsWith('report'));
    expect(gone).toEqual([]);
  }

  const [december, january] = ['2025&month=12', '2026&month=1'].map((month) =>
    firstSeen.get(`/leaderboard?year=${month}`),
  );
  expect(december).not.toEqual(january);
});

test('days on which no hotel is scored keep their count too', async () => {
  for (const hotel of [a, b, c, d]) await change(hotel, { status: 'sold' });
  await change(unscored, { status: 'open', is_visible: true });
  const february = async () =>
    /0 of \d+ hotels? scored/.exec(await textOf(await admin.post(REPORT, { year: 2026, month: 2 })))?.[0];
  passDays(26);
  await change(unscored, { status: 'closed' });
  expect(await february()).toBe('0 of 4 hotels scored');
  await services.scores.update();
  expect(await february()).toBe('0 of 4 hotels scored');
});

test('a finished month or year also ranks a hotel that left after counting on 15 of its days', async () => {
  const ranked = async (period: string) => namesOf((await admin.get(`/leaderboard?${period}`)).leaderboard);
  server.clock.set('2026-04-01T12:00:00Z');
  for (const hotel of [a, b, d]) await change(hotel, { status: 'open', is_visible: true });
  passDays(14);
  await change(a, { status: 'closed' });
  passDays(1);
  await change(b, { status: 'closed' });
  passDays(14);
  await services.scores.update();
  expect(await ranked('year=2026&month=4'), 'on its last day').toBe('D');
  passDays(1);
  expect(await ranked('year=2026&month=4')).toBe('BD');
  expect(await ranked('year=2026')).toBe('D');
  server.clock.set('2027-01-01T12:00:00Z');
  expect(await ranked('year=2026')).toContain('B');
});
