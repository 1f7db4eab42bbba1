import { expect, test } from 'vitest';
import { setWholeFrom } from '#server/engine/findings/settings.ts';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { pagesOf, textOf } from '#tests/support/pdf.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin } = server;
await setWholeFrom(server.services.db, '2026-06-17');
const { hotel, vendor } = await addExampleHotel(server);
const dark = await admin.createHotel('DARK', { name: 'Dark Lodge', tags: { Region: 'South' } });
await admin.post('/properties/tags', { pids: [hotel.pid], name: 'Region', value: 'North' });
await admin.patch('/trends/settings', { target: 90 });

async function encrypt(days: number, from: number, to: number) {
  server.clock.advance({ days });
  for (const agent of vendor.world.agents.slice(from, to)) agent.isEncrypted = true;
  await admin.sync('sentinelone');
}

// Two of the six disks are encrypted on 29 June, and the rest on 2 July. The threat stays open past its due day.
await encrypt(12, 0, 2);
await encrypt(3, 2, 6);

const PATH = '/trends/board-report';
const QUARTER = { year: 2026, quarter: 2 };
const board = async (body = {}, client = admin) => pagesOf(await client.post(PATH, { ...QUARTER, ...body }));
const monthly = async (month: number, propertyPid?: number) =>
  textOf(await admin.post('/dashboard/download/report', { year: 2026, month, propertyPid }));

test("a finished quarter has the figures of Trends, and nothing of July's fixes", async () => {
  const tag = 'Region:North';
  const { group, work } = await admin.get(`/trends?from=2026-04-01&to=2026-06-30&tag=${tag}`);
  const [start, end] = [group.points.find(({ scored }) => scored), group.points.at(-1)];
  const [first, second] = await board({ tag });

  expect(first).toContain('Board report · Q2 2026 Region: North');
  expect(first).toContain(
    `rose from ${start.score.toFixed(1)} to ${end.score.toFixed(1)}, and is below the target of 90.`,
  );
  expect(first).toContain('There is no score before 17 June 2026.');
  expect(first).toMatch(/More disks are encrypted \+1\.[23]/);
  expect(work).toMatchObject({ total: { fixed: 2 }, backlog: { overdue: 1 } });
  expect(second).toContain('Overdue 1 finding past its due date');
  expect(second).toContain(`Fixed 2 while ${work.total.opened} new findings opened Time to fix 12 days`);
  expect(second).toContain(`Still to fix at the end: ${work.backlog.open} findings`);
  expect(second).toContain('Findings are on record only from 17 June 2026');
  expect(second).toContain('Encrypt the disks 1 hotel +2.5');
});

test('a hotel with no data makes the group provisional, and is named', async () => {
  const [first, second] = await board();
  expect(first).toContain('is provisional.');
  expect(first).toContain('Hotels in the score 1 of 2 Coverage by fresh data: 50%');
  expect(second).toMatch(/Side by side: Region .* North \d\d\.\d .* South – – – 0\/1 0%/);
  expect(second).toContain('Dark Lodge No data at all');
});

test("it holds only the caller's hotels, in their language, and is audited", async () => {
  const manager = await server.userOf('DARK');
  await manager.patch('/users/me', { language: 'fr' });
  const { headers, body } = await manager.send('POST', PATH, { year: 2026 });
  expect(headers.get('content-disposition')).toContain('board-report-2026.pdf');
  const text = await textOf(body);
  expect(text).toContain('Rapport au conseil · 2026 à ce jour Dark Lodge');
  expect(text).toContain('Il n’y a pas de score au 2 juillet 2026');
  expect(text).not.toContain(hotel.name);

  const { entries } = await admin.get('/audit');
  expect(entries[0]).toMatchObject({ action: 'board-report-downloaded', property_pids: [dark.pid] });
});

test('a period before any record says so, and one that is yet to come or does not exist is refused', async () => {
  const [first, second] = await board({ quarter: 1 });
  expect(first).toContain('on 31 March 2026, so there is no score.');
  expect(second).toContain('Urgent – Not known');

  const early = await admin.send('POST', PATH, { year: 2026, quarter: 4 });
  expect(early).toMatchObject({ status: 400, body: { code: 'board_period_not_begun' } });
  expect((await admin.send('POST', PATH, { year: 2026, quarter: 5 })).status).toBe(400);
});

test("a past month's report has that month's findings and fixes, as far as the ledger reaches", async () => {
  const { total } = await admin.get('/findings?as_of=2026-06-30');
  const [ofHotel, ofGroup] = [await monthly(6, hotel.pid), await monthly(6)];
  for (const text of [ofHotel, ofGroup]) {
    expect(text).toContain('The findings ledger begins on 17 June 2026. What was opened or fixed earlier');
    expect(text).toContain(`Fixed 2 Still open ${total} Overdue 1`);
    expect(text).toContain('Disk not encrypted SentinelOne 6 2 4 0');
  }
  expect(ofHotel).toMatch(/Open on 30 June 2026 .*Medium Disk not encrypted PC-03 17 Jun 2026 17 Jul 2026/);
  expect(ofHotel).not.toContain('PC-01');
  expect(ofGroup).toMatch(new RegExp(`Urgent on 30 June 2026 .*Urgent Unresolved threat ${hotel.name} · `));
  expect(ofGroup).not.toContain('PC-03');
  expect(ofGroup).toContain('Encrypt the disks SentinelOne 1 +2.50');
});

test('a month that has scores but no ledger is not shown as clean', async () => {
  await setWholeFrom(server.services.db, '2026-07-01');
  const text = await monthly(6, hotel.pid);
  expect(text).toContain('The findings ledger begins on 1 July 2026, so it does not cover this month.');
  expect(text).not.toContain('Still open');
});
