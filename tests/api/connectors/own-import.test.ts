import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { scoresOf } from '#tests/support/held-scores.ts';
import { defineSource, importPath, importRows, resultsFile } from '#tests/support/own-sources.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;

const noteCodes = ({ notes }) => notes.map(({ code }) => code);
const stored = async ({ pid }) => (await admin.get(`/api/custom/sources/${pid}`)).source;
const overall = async (hotel) => (await scoresOf(server, hotel))?.overall;

async function findingsAt(hotel) {
  const { findings } = await admin.get(`/findings?status=all&hotel=${hotel.pid}`);
  return Object.fromEntries(findings.map(({ subject, closed_as }) => [subject, closed_as ?? 'open']));
}

function withMapping(mapping, ...lines) {
  const start = Buffer.from(JSON.stringify(mapping));
  return {
    query: `mapping_bytes=${start.length}`,
    body: Buffer.concat([start, Buffer.from(lines.join('\n'))]),
  };
}

test('a dry run answers as the import does and foretells its score, and each finding closes for its reason', async () => {
  const hotel = await admin.createHotel('HBV');
  const source = await defineSource(admin);
  const rows = [
    'HBV,Training,ana,no',
    'HBV,Training,bo,no',
    'HBV,Training,cy,yes',
    'HBV,Holes,pc-1,,,CVE-1',
    'X,Holes,a',
  ];

  const { preview, ...dry } = await importRows(admin, source, rows, 'dry_run=true');
  expect(dry).toMatchObject({ imported: 4, rejected: [{ line: 6 }], hotels: 1, opened: 3, closed: 0 });
  expect(await findingsAt(hotel)).toEqual({});
  expect((await stored(source)).last_import_at).toBeNull();

  expect(await importRows(admin, source, rows)).toEqual(dry);
  expect(preview.moves).toEqual([
    { pid: hotel.pid, name: hotel.name, before: null, after: expect.closeTo(await overall(hotel), 2) },
  ]);
  expect((await stored(source)).last_import_at).toBe(clock.now().toISOString());

  const mended = await importRows(admin, source, ['HBV,Training,ANA,yes'], 'all_hotels=true');
  expect(mended.closing_most).toEqual([{ pid: hotel.pid, name: hotel.name, closed: 3, open: 3 }]);
  expect(await findingsAt(hotel)).toEqual({ ana: 'fixed', bo: 'retired', 'pc-1': 'fixed' });
  expect(await overall(hotel)).toBe(100);

  const lastWeek = new Date(clock.now().getTime() - 7 * DAY_MS).toISOString();
  const old = await importRows(admin, source, rows.slice(0, 4), `as_of=${lastWeek}`);
  expect([old.imported, noteCodes(old), await overall(hotel)]).toEqual([0, ['own_outdated'], 100]);
  const today = server.services.calendar.dayOf(clock.now());
  expect(await importRows(admin, source, rows.slice(0, 4), `as_of=${today}`)).toMatchObject({ opened: 3 });
});

test('an import saves its mapping for the next, and nobody is stored whom a check only counts', async () => {
  const hotel = await admin.createHotel('ALD');
  const checks = [{ name: 'Clicked', kind: 'share', awareness: 100, counts_only: true }];
  const source = await defineSource(admin, { name: 'Drill', checks });
  const lines = ['status,email', 'Clicked Link,zelda@alder.example', 'Email Sent,yves@alder.example'];
  const inspect = () =>
    admin.post(`/api/custom/sources/${source.pid}/columns`, Buffer.from(lines.join('\n')));

  const guess = await inspect();
  expect(guess.fits).toBeNull();
  const mapping = { ...guess.mapping, hotels: [{ name: '*@alder.example', pid: hotel.pid }] };
  const { query, body } = withMapping(mapping, ...lines);
  await admin.post(importPath(source, `${query}&dry_run=true`), body);
  expect((await stored(source)).mapping).toBeNull();

  await admin.post(importPath(source, query), body);
  expect(await inspect()).toMatchObject({ fits: 'mapping', mapping });
  const { findings } = await admin.get(`/findings?hotel=${hotel.pid}`);
  expect(findings).toMatchObject([{ subject: '', detail: '1 / 2' }]);

  await admin.post(importPath(source), Buffer.from('email;status\nzelda@alder.example;Email Opened'));
  expect(await findingsAt(hotel)).toEqual({ '': 'fixed' });

  const tables = ['own_sources', 'own_results', 'findings', 'audit_entries'] as const;
  const rows = await Promise.all(
    tables.map((table) => server.services.db.selectFrom(table).selectAll().execute()),
  );
  expect(JSON.stringify(rows)).toMatch(/own-mapping-saved/);
  expect(JSON.stringify([rows, server.logLines])).not.toMatch(/zelda|yves/);
});

test('a mapping that names someone is forgotten when a check starts to keep counts only', async () => {
  const hotel = await admin.createHotel('ELM');
  const source = await defineSource(admin, { name: 'Named', checks: [{ name: 'Lost', kind: 'open' }] });
  const checks = [{ pid: source.checks[0].pid }];
  const hotels = [{ name: 'Ana', pid: hotel.pid }];
  const { query, body } = withMapping(
    { hotel_column: 'who', subject_column: 'who', hotels, checks },
    'who',
    'Ana',
  );
  await admin.post(importPath(source, query), body);
  expect((await stored(source)).mapping).toMatchObject({ hotels });

  await admin.patch(`/api/custom/sources/${source.pid}`, { checks: [{ ...checks[0], counts_only: true }] });
  expect((await stored(source)).mapping).toBeNull();
});

test('a file that cannot be meant is refused, naming the cause', async () => {
  const source = await defineSource(admin, { name: 'Refusals' });
  const codeOf = async (query, file = resultsFile([])) =>
    (await admin.send('POST', importPath(source, query), file)).body.code;
  expect(await codeOf('as_of=2099-01-01')).toBe('as_of_in_future');
  expect(await codeOf('mapping_bytes=9')).toBe('own_mapping_invalid');
  expect(await codeOf('', Buffer.from('a,b\n1,2'))).toBe('import_missing_columns');
});

describe('an import that takes a transaction for each hotel', () => {
  /** Each has more than half of the rows that are assessed at once. */
  async function twoLargeHotels(name: string) {
    const hotels = [await admin.createHotel(`${name}1`), await admin.createHotel(`${name}2`)];
    const source = await defineSource(admin, {
      name,
      checks: [{ name: 'Holes', kind: 'open', compliance: 50, severity: 'urgent' }],
    });
    const rows = hotels.flatMap(({ code }) =>
      Array.from({ length: 260 }, (_, nth) => `${code},Holes,pc-${nth}`),
    );
    const open = () =>
      Promise.all(hotels.map(async ({ pid }) => (await admin.get(`/findings?hotel=${pid}&limit=1`)).total));
    await server.runJob('raise-alerts');
    return { hotels, source, rows, open };
  }

  async function urgentAlerts() {
    await server.runJob('raise-alerts');
    return (await admin.get('/alerts')).urgent.map(({ total }) => total);
  }

  test('is finished after a stop between them, with one alert, and each day as its ledger was', async () => {
    const { hotels, source, rows, open } = await twoLargeHotels('CUT');
    const { scores, calendar } = server.services;
    const { takeIn } = scores;
    const stopping = new AbortController().signal;
    vi.spyOn(stopping, 'aborted', 'get').mockReturnValueOnce(false).mockReturnValue(true);
    vi.spyOn(scores, 'takeIn').mockImplementationOnce((accept) => takeIn(accept, stopping));
    await importRows(admin, source, rows);

    expect(await open()).toEqual([260, 0]);
    expect((await admin.get(`/api/custom/sources/${source.pid}/results`)).total).toBe(1);
    expect(await urgentAlerts()).toEqual([]);

    const firstDay = calendar.dayOf(clock.now());
    clock.advance({ hours: 23 });
    await server.runJob('write-daily-records');
    const daysOf = async ({ pid }) => (await admin.get(`/dashboard/${pid}`)).metrics.map(({ day }) => day);
    const today = calendar.dayOf(clock.now());
    expect(await open()).toEqual([260, 260]);
    expect(await Promise.all(hotels.map(daysOf))).toEqual([[today, firstDay], [today]]);
    expect(await urgentAlerts()).toEqual([520]);
  });

  test('says so if one fails, scores the others, and is finished before the next import', async () => {
    const neighbour = await admin.createHotel('BAD0');
    const { hotels, source, rows, open } = await twoLargeHotels('BAD');
    const alerted = sum(await urgentAlerts());
    const warned = async () =>
      (await admin.get('/attention')).warnings.flatMap(({ hotel }) => hotel?.pid ?? []);
    const alter = (how: string) => sql.raw(`alter table findings ${how}`).execute(server.services.db);
    await alter(`add constraint broken check (property_id <> ${hotels[0].pid})`);
    const answer = await admin.send('POST', importPath(source), resultsFile([...rows, 'BAD0,Holes,pc']));
    const batch = await warned();
    await expect(server.services.scores.update()).rejects.toThrow('broken');
    await alter('drop constraint broken');

    expect(answer).toMatchObject({ status: 503, body: { code: 'scoring_unfinished' } });
    expect(await open()).toEqual([0, 260]);
    expect(await overall(hotels[1])).toBeLessThan(100);
    expect(await overall(neighbour)).toBeLessThan(100);
    expect([batch, await warned()]).toEqual([[neighbour.pid, hotels[0].pid], [hotels[0].pid]]);
    expect(sum(await urgentAlerts()) - alerted).toBe(261);
    expect(await importRows(admin, source, rows.slice(0, 1))).toMatchObject({ opened: 0, closed: 259 });
    expect(await warned()).toEqual([]);
  });

  test('is planned again when another overtakes it', async () => {
    const { source, rows, open } = await twoLargeHotels('TWO');
    const { scores } = server.services;
    const { takeIn } = scores;
    vi.spyOn(scores, 'takeIn').mockImplementationOnce(async (accept) => {
      await importRows(admin, source, rows.slice(0, 3));
      return takeIn(accept);
    });
    expect(await importRows(admin, source, rows.slice(0, 1))).toMatchObject({ opened: 0, closed: 2 });
    expect(await open()).toEqual([1, 0]);
    expect(await server.services.db.selectFrom('own_staged_results').selectAll().execute()).toEqual([]);
  });
});
