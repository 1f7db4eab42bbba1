/** What the Findings screen takes away: a file, or a saved view. */
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { MOST_SAVED_VIEWS } from '#contract/calls/finding-views.ts';
import { spellFile } from '#server/outputs/findings-export/files.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer({ env: { POSTURE_TIME_ZONE: 'Europe/Paris' } });
const { admin, services } = server;
const { db } = services;

const alps = await admin.createHotel('ALP', { tags: { Region: 'Alps', Brand: 'Inn' } });
const bay = await admin.createHotel('BAY', { tags: { Region: 'Coast' } });
const manager = await server.userOf('ALP');

const spell = (hotel, key: string, fields = {}) => ({
  property_id: hotel.pid,
  source: 'sentinelOne' as const,
  key,
  criterion: 'diskNotEncrypted',
  criteria: ['diskNotEncrypted'],
  subject: key,
  detail: '',
  machine: key,
  is_certain: false,
  severity: 'medium' as const,
  opened_at: new Date('2026-03-01T10:00:00Z'),
  ...fields,
});

/** More than two of the export's batches. */
const DISKS = 1100;
const addDisks = (hotel) =>
  insertMany(
    db,
    'findings',
    Array.from({ length: DISKS }, (_, index) => spell(hotel, `${hotel.code}-${index}`)),
  );
await addDisks(bay);
await insertMany(db, 'findings', [
  spell(alps, 'threat', {
    criterion: 'notResolved',
    subject: '=cmd|calc',
    detail: 'a, "b"\nc',
    severity: 'urgent',
    since: '2026-02-28',
    due_on: '2026-03-02',
    closed_at: new Date('2026-04-02T10:00:00Z'),
    closed_as: 'fixed',
    acknowledged_by: manager.user.pid,
    acknowledged_at: new Date('2026-03-01T11:00:00Z'),
    acknowledged_note: '@here isolated',
  }),
]);

const rowsIn = (file, delimiter = ','): Record<string, string>[] =>
  parse(file, { bom: true, columns: true, delimiter });
const idsIn = (file) => rowsIn(file).map(({ ID }) => Number(ID));
const listedIds = async (query: string) =>
  (await admin.get(`/findings?${query}`)).findings.map(({ pid }) => pid);

describe('an export', () => {
  test.each(['status=all&sort=-subject', 'search=BAY-10', 'as_of=2026-03-31&tag=Region:Alps'])(
    'of %s has the rows of its list, in their order',
    async (query) => {
      const listed = await listedIds(query);
      expect(listed).not.toEqual([]);
      expect(idsIn(await admin.get(`/findings/export?${query}`))).toEqual(listed);
    },
  );

  test("holds the caller's hotels in words, runs no formula, and is audited", async () => {
    expect(rowsIn(await manager.get('/findings/export?status=all'))).toEqual([
      {
        ID: expect.stringMatching(/^\d+$/),
        Hotel: 'Hotel ALP',
        Code: 'ALP',
        Brand: 'Inn',
        Region: 'Alps',
        Source: 'SentinelOne',
        Criterion: 'Unresolved threat',
        Subject: "'=cmd|calc",
        Detail: 'a, "b"\nc',
        Count: '',
        Severity: 'Urgent',
        Since: '2026-02-28',
        Opened: '2026-03-01 11:00:00',
        Due: '2026-03-02',
        Closed: '2026-04-02 12:00:00',
        'Closed as': 'Fixed',
        'Acknowledged by': `${manager.user.firstname} ${manager.user.lastname}`,
        'Acknowledged at': '2026-03-01 12:00:00',
        Note: "'@here isolated",
        Dispute: '',
        Assignee: '',
      },
    ]);
    expect((await admin.get('/audit?limit=1')).entries).toMatchObject([
      {
        kind: 'export',
        actor: manager.user.email,
        property_pids: [alps.pid],
        after: { status: 'all', rows: 1 },
      },
    ]);
    expect((await manager.send('GET', `/findings/export?hotel=${bay.pid}`)).status).toBe(403);
  });

  test('of a grouped view has its groups, in the language asked for', async () => {
    expect(
      rowsIn(await admin.get('/findings/groups/export?by=hotel&status=all&language=fr'), ';'),
    ).toMatchObject([
      { Hôtel: 'Hotel BAY', Region: 'Coast', Brand: '', Constats: String(DISKS) },
      { Hôtel: 'Hotel ALP', Region: 'Alps', Brand: 'Inn', Constats: '1' },
    ]);
  });

  test('is refused past its limit, and whole at it', async () => {
    await expect(spellFile(services, {}, 'en', DISKS - 1)).rejects.toThrow(
      '1,100 findings match, and a file holds at most 1,099. Narrow',
    );
    expect((await spellFile(services, {}, 'en', DISKS)).rows).toBe(DISKS);
  });

  /** Makes the change once the first batch of rows has been written. */
  async function exportDuring(hotel, change) {
    const written: string[] = [];
    for await (const chunk of (await spellFile(services, { hotel: hotel.pid }, 'en')).chunks) {
      if (written.push(chunk) === 2) await change();
    }
    return written.join('');
  }

  test('repeats and loses no row when findings open and close meanwhile, and fails if they are deleted', async () => {
    const hotel = await admin.createHotel('NEW');
    await addDisks(hotel);
    const listed = await listedIds(`hotel=${hotel.pid}`);
    const file = await exportDuring(hotel, async () => {
      await insertMany(db, 'findings', [spell(hotel, 'first', { severity: 'urgent' })]);
      await db
        .updateTable('findings')
        .set({ closed_at: server.clock.now(), closed_as: 'fixed' })
        .where('id', 'in', [listed[0], listed[1], listed.at(-1)])
        .execute();
    });
    expect(idsIn(file)).toEqual(listed);

    await expect(exportDuring(hotel, () => admin.delete(`/properties/${hotel.pid}`))).rejects.toThrow(
      'Findings were deleted while they were being exported',
    );
  });
});

describe('saved views', () => {
  const save = (client, body) => client.send('POST', '/findings/views', { query: '', ...body });

  test("are each user's own, and a name is replaced only when that is asked for", async () => {
    const { view } = (await save(manager, { name: 'Monday', query: 'severity=urgent' })).body;
    await save(manager, { name: 'All' });
    expect((await save(admin, { name: 'Monday' })).status).toBe(200);
    expect((await admin.send('DELETE', `/findings/views/${view.pid}`)).body.code).toBe('no_such_view');

    expect((await save(manager, { name: ' monday ' })).body.code).toBe('view_name_taken');
    await save(manager, { name: 'monday', query: 'by=hotel', replace: true });
    expect((await manager.get('/findings/views')).views).toMatchObject([
      { name: 'All' },
      { pid: view.pid, name: 'monday', query: 'by=hotel' },
    ]);

    await manager.delete(`/findings/views/${view.pid}`);
    expect((await manager.get('/findings/views')).views).toMatchObject([{ name: 'All' }]);
  });

  test('must be readable, and are limited in number', async () => {
    const client = await server.userOf('BAY');
    expect((await save(client, { name: 'Typo', query: 'sevrity=low' })).body).toMatchObject({
      code: 'unreadable_view',
      values: { parameter: 'sevrity' },
    });

    const names = Array.from({ length: MOST_SAVED_VIEWS - 1 }, (_, index) => `View ${index}`);
    await insertMany(
      db,
      'finding_views',
      names.map((name) => ({ user_id: client.user.pid, name, query: '' })),
    );
    const answers = await Promise.all([save(client, { name: 'A' }), save(client, { name: 'B' })]);
    expect(answers.map(({ body }) => body.code)).toEqual(
      expect.arrayContaining([undefined, 'too_many_views']),
    );
    expect((await save(client, { name: 'View 0', replace: true })).status).toBe(200);
  });
});
