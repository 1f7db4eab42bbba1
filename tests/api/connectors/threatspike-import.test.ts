import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { openDelivery } from '#server/connectors/threatspikelabs/deliveries.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { readingOf, scoresOf } from '#tests/support/held-scores.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;

const fr = translator('fr');
const INCIDENTS = '/api/threatspikelabs/incidents';
const table = (...rows) => Buffer.from(rows.join('\n'));
const csv = (...rows) => Buffer.from(['site,category,date,false_positive,data,id', ...rows].join('\n'));
const send = (file, query = '') => admin.send('POST', `/api/threatspikelabs/import?${query}`, file);
const upload = (file, query = '') => admin.post(`/api/threatspikelabs/import?${query}`, file);
const noteCodes = ({ notes }) => notes.map(({ code }) => code);
const held = (hotel) => readingOf(server, hotel, 'threatSpikeLabs');
const overall = async (hotel) => (await scoresOf(server, hotel))?.overall;

async function incidentsAt(site) {
  const { incidents } = await admin.get('/api/threatspikelabs/incidents');
  return incidents.filter((incident) => incident.site === site);
}

async function hotelWithSite(name) {
  const hotel = await admin.createHotel(name.replace(',', ''));
  await admin.post('/api/threatspikelabs/sites', { name });
  await admin.link('threatSpikeLabs', name, hotel.name);
  return hotel;
}

test('a dry run answers as the import does, and changes nothing', async () => {
  const file = csv('Harbour,password-file-detected,2026-06-17,false,passwords.xlsx,', 'Harbour,,2026-06-17');
  const dry = await upload(file, 'dry_run=true');
  expect(dry).toMatchObject({ imported: 1, rejected: [{ line: 3, reason: 'The category is missing.' }] });
  expect(noteCodes(dry)).toEqual(['incidents_new_sites']);
  expect((await admin.get('/api/sites?type=threatSpikeLabs')).sites).toEqual([]);

  expect(await upload(file)).toEqual(dry);
  const hotel = await admin.createHotel('HV');
  await admin.link('threatSpikeLabs', 'Harbour', hotel.name);
  expect(await overall(hotel)).toBe(93.75);
});

test('importing twice changes nothing, however the file is saved, while two like rows are two incidents', async () => {
  const row = 'Château,large-upload,2026-06-15,false,Café,';
  await upload(csv(row, row));
  const before = await incidentsAt('Château');
  expect(before).toHaveLength(2);

  const saved = 'CHÂTEAU;large-upload;15/06/2026;FAUX;Café\r\n';
  const asJson = { site: 'Château', category: 'large-upload', date: '2026-06-15T00:00:00Z', data: 'Café' };
  for (const file of [
    Buffer.from(`Export\r\n\r\nSite;Catégorie;Date;Faux positif;Data\r\n${saved}${saved}`, 'latin1'),
    Buffer.from(`\uFEFF${JSON.stringify([asJson, asJson])}`, 'utf16le'),
  ]) {
    expect(await upload(file)).toMatchObject({
      imported: 2,
      rejected: [],
      unchanged: 2,
      notes: expect.arrayContaining([expect.objectContaining({ code: 'incidents_unchanged' })]),
    });
    expect(await incidentsAt('Château')).toEqual(before);
  }
});

test('each bad row is reported with its line and reason', async () => {
  const { imported, rejected } = await upload(
    csv(
      'Quay,large-upload,2026-06-01,no,,7',
      'Quay,large-upload,soon,no,,8',
      'Quay,large-upload,2026-06-01,perhaps,,9',
      'Quay,large-upload,2027-06-01,no,,10',
      'Quay,data-leakage,2026-06-02,no,,7',
    ),
  );
  expect(imported).toBe(1);
  expect(rejected.map(({ line, problem }) => [line, problem.code])).toEqual([
    [3, 'import_bad_date'],
    [4, 'import_bad_boolean'],
    [5, 'incident_in_future'],
    [6, 'incident_id_repeated'],
  ]);
});

test('an ambiguous date refuses the file until the order is chosen', async () => {
  const file = csv('Marina,large-upload,03/04/2026');
  expect(await send(file)).toMatchObject({ status: 400, body: { code: 'import_ambiguous_dates' } });
  await upload(file, 'date_order=mdy');
  expect(await incidentsAt('Marina')).toMatchObject([{ date: '2026-03-04T00:00:00.000Z' }]);
});

test('an unknown type is listed, flagged, and counted as suspicious device activity', async () => {
  const hotel = await hotelWithSite('Dunes');
  const answer = await upload(csv('Dunes,Drone sighting,2026-06-17', 'Dunes,USB Data Leakage,2026-06-16'));
  expect(answer.notes[0].message).toMatch(/Unknown category.*: Drone sighting\.$/);
  expect(await incidentsAt('Dunes')).toMatchObject([
    { category: 'Drone sighting', unknown_type: true },
    { category: 'USB Data Leakage', unknown_type: false },
  ]);
  expect((await held(hotel)).measures.suspiciousDeviceActivity.count).toBe(1);
  expect(await admin.get('/api/threatspikelabs/incidents?search=drone&limit=1')).toMatchObject({ total: 1 });
});

test('an import covers the sites that it is told to, even with no rows, and no others', async () => {
  const [told, alsoTold, other] = [
    await hotelWithSite('Bay, North'),
    await hotelWithSite('Cove'),
    await hotelWithSite('Pier'),
  ];
  expect((await upload(csv('Cove,large-upload,never'), 'sites=Cove')).imported).toBe(0);
  expect(await overall(alsoTold)).toBeUndefined();

  const answer = await upload(csv('Pier,large-upload,2026-06-17'), 'sites=Bay, North&sites=cove');
  expect(noteCodes(answer)).toEqual(['incidents_uncovered_sites']);
  expect([await overall(told), await overall(alsoTold), await overall(other)]).toEqual([100, 100, undefined]);

  await upload(csv(), 'all_sites=true');
  expect((await held(other)).measures.largeUpload.count).toBe(1);
});

test('levels are as of the export, which never moves back or into the future', async () => {
  const hotel = await hotelWithSite('Summit');
  await upload(
    csv('Summit,data-leakage,2026-06-07', 'Summit,data-leakage,2026-06-16'),
    'as_of=2026-06-10T10:00:00+02:00',
  );
  expect(await held(hotel)).toMatchObject({
    arrivedAt: '2026-06-10T08:00:00.000Z',
    measures: { dataLeakage: { count: 0.9 } },
  });

  await upload(csv(), 'sites=Summit&as_of=2026-06-01');
  expect((await held(hotel)).arrivedAt).toBe('2026-06-10T08:00:00.000Z');
  expect((await send(csv(), 'as_of=2026-07-01')).body.code).toBe('as_of_in_future');
  expect((await send(csv(), 'as_of=lately')).body.code).toBe('import_bad_date');
});

test('a column that a file lacks keeps its stored values, with or without ids', async () => {
  await upload(
    csv('Lagoon,large-upload,2026-06-10,yes,Backup,1', 'Lagoon,port-scan-detected,2026-06-11,yes,Audit,'),
  );
  const before = await incidentsAt('Lagoon');
  for (const file of [
    table(
      'site,category,date,id',
      'Lagoon,large-upload,2026-06-10,1',
      'Lagoon,port-scan-detected,2026-06-11,',
    ),
    table('site,category,date', 'Lagoon,large-upload,2026-06-10', 'Lagoon,port-scan-detected,2026-06-11'),
    // As the Incidents page exports them in French.
    table(
      'Site;Catégorie;Faux positif;Données;Date',
      `Lagoon;${fr('criteria.threatSpikeLabs.largeUpload')};Oui;Backup;2026-06-10 00:00:00`,
      `Lagoon;${fr('criteria.threatSpikeLabs.portScanDetected')};${fr('integrations.upheld')};Audit;2026-06-11 00:00:00`,
    ),
  ]) {
    expect(await upload(file)).toMatchObject({ imported: 2, unchanged: 2, updated: 0, rejected: [] });
    expect(await incidentsAt('Lagoon')).toEqual(before);
  }

  await upload(table('site,category,date,id', 'Lagoon,data-leakage,2026-06-10,1'));
  expect((await incidentsAt('Lagoon'))[1]).toMatchObject({
    type: 'dataLeakage',
    false_positive: true,
    data: 'Backup',
  });
  expect(await admin.get(`${INCIDENTS}?search=port%20scan`)).toMatchObject({ total: 1 });
});

test('an exact repeat is unchanged, and an id that a spreadsheet rounded is refused', async () => {
  const row = 'Reef,large-upload,2026-06-10,no,,1';
  expect(await upload(csv(row, row, 'Reef,lateral-movement,2026-06-11,no,,9.87654E+17'))).toMatchObject({
    unchanged: 1,
    rejected: [{ line: 4, problem: { code: 'incident_id_rounded' } }],
  });
  expect(await incidentsAt('Reef')).toHaveLength(1);
});

test('a preview points out the rows that resemble another incident', async () => {
  await upload(
    csv('Creek,large-upload,2026-06-10 09:00,no,4 GB to a drive,', 'Creek,user-discovery,2026-06-11,no,a,1'),
  );
  const file = csv(
    'Creek,large-upload,2026-06-10 09:01,no,4GB to a drive,',
    'Creek,data-leakage,2026-06-10 09:00,no,4 GB to a drive,',
    'Creek,large-upload,2026-06-09 09:00,no,4 GB to a drive,',
    'Creek,user-discovery,2026-06-11,no,b,2',
    'Creek,user-discovery,2026-06-11,no,b,3',
    'Quay,large-upload,2026-06-10 09:00,no,4 GB to a drive,',
  );
  expect((await upload(file, 'dry_run=true')).notes).toMatchObject([
    { code: 'incidents_near_duplicates', values: { names: '2, 3, 6' } },
  ]);
});

describe('one incident', () => {
  const file = csv('Cape,lateral-movement,2026-06-17,no,Typo,');
  const only = async (site) => (await incidentsAt(site))[0];
  const lastAudited = async () => (await admin.get('/audit?limit=1')).entries[0];
  let hotel;
  let path;

  test('is corrected, which rescores its hotel and outlasts the same file', async () => {
    hotel = await hotelWithSite('Cape');
    await upload(file);
    path = `${INCIDENTS}/${(await only('Cape')).pid}`;
    expect(await overall(hotel)).toBe(70);

    await admin.patch(path, { category: 'passwordFileDetected', date: '2026-06-17T08:30' });
    expect(await overall(hotel)).toBe(93.75);
    expect(await lastAudited()).toMatchObject({
      action: 'incident-corrected',
      before: { category: 'Lateral movement' },
      after: { category: 'Password file detected' },
    });
    expect(await upload(file)).toMatchObject({ unchanged: 1 });
    expect(await incidentsAt('Cape')).toMatchObject([
      { type: 'passwordFileDetected', date: '2026-06-17T08:30:00.000Z', data: 'Typo' },
    ]);
  });

  test.each([
    [{ date: '2099-01-01' }, 'incident_in_future'],
    [{ date: 'soon' }, 'import_bad_date'],
    [{ site_pid: 99_999 }, 'no_such_site'],
    [{ category: 'large-upload', expected: { category: 'lateral-movement' } }, 'edit_conflict'],
  ])('refuses %j', async (edit, code) => {
    expect((await admin.send('PATCH', path, edit)).body.code).toBe(code);
  });

  test('is moved to another site, and the same file does not put it back', async () => {
    const other = await hotelWithSite('Point');
    await upload(csv(), 'sites=Point');
    const { site_pid } = await only('Cape');
    const { sites } = await admin.get('/api/sites?type=threatSpikeLabs&search=Point');
    await admin.patch(path, { site_pid: sites[0].pid });
    await upload(file);
    expect([await overall(hotel), await overall(other)]).toEqual([100, 93.75]);
    await admin.patch(path, { site_pid });
  });

  test('is deleted, which closes its dispute, and comes back only when an import is told to', async () => {
    const { fixes, fading } = await admin.get(`/dashboard/${hotel.pid}/fixes`);
    const request = { finding_id: [...fixes, ...fading][0].id, kind: 'false_positive', reason: 'Not ours' };
    await admin.post(`/dashboard/${hotel.pid}/disputes`, request);

    await admin.delete(path);
    expect(await overall(hotel)).toBe(100);
    expect(await lastAudited()).toMatchObject({ action: 'incident-deleted', before: { data: 'Typo' } });
    expect((await admin.get('/disputes')).disputes).toMatchObject([
      { status: 'expired', closed_on: '2026-06-17' },
    ]);
    expect((await admin.send('DELETE', path)).status).toBe(404);

    expect(await upload(file)).toMatchObject({
      imported: 0,
      deleted: 1,
      notes: [{ code: 'incidents_deleted' }],
    });
    expect(await incidentsAt('Cape')).toEqual([]);
    await upload(file, 'restore_deleted=true');
    expect(await overall(hotel)).toBe(70);
    await admin.delete(`${INCIDENTS}/${(await only('Cape')).pid}`);
  });
});

test('a cap is lifted by a false-positive mark, or by data that arrives a week on', async () => {
  const hotel = await hotelWithSite('Valley');
  await upload(
    csv(
      'Valley,ransomware-threat-actor-detected,2026-06-17,no,,1',
      'Valley,lateral-movement,2026-06-17,no,,2',
    ),
  );
  expect(await overall(hotel)).toBe(40);

  const marked = await upload(csv('Valley,ransomware-threat-actor-detected,2026-06-17,yes,,1'));
  expect(noteCodes(marked)).toEqual(['incidents_updated']);
  expect(await overall(hotel)).toBe(70);

  clock.advance({ days: 7 });
  await server.services.scores.update();
  expect(await overall(hotel)).toBe(70);

  const elsewhere = csv('Cove,large-upload,2026-06-24');
  const told = await upload(elsewhere);
  expect(told.uncovered_sites.slice(0, 2)).toMatchObject([
    { name: 'Valley', cap: 70 },
    { name: 'Bay, North', cap: null },
  ]);
  expect(told.uncovered_sites.map(({ name }) => name)).not.toContain('Cove');
  expect(told.notes).toMatchObject([{ code: 'incidents_caps_held', values: { names: 'Valley' } }]);
  expect(await overall(hotel)).toBe(70);
  expect((await upload(elsewhere, 'all_sites=true&dry_run=true')).uncovered_sites).toEqual([]);

  await upload(csv(), 'sites=Valley');
  expect((await held(hotel)).cap).toBe(100);
});

describe('an import of several batches', () => {
  const { db, scores } = server.services;
  const rowsAt = (site) => ['a', 'b'].map((end) => `${site} ${end},large-upload,2026-06-15`);
  const listed = async (site) => (await admin.get(`${INCIDENTS}?search=${site}&search_in=all`)).total;
  const staged = () => db.selectFrom('staged_incidents').select('id').execute();

  /** Runs `work` while the database refuses the rows of `table` that fail `check`. */
  async function refusing(table, check, work) {
    await sql.raw(`alter table ${table} add constraint refused check (${check}) not valid`).execute(db);
    await work().finally(() => sql.raw(`alter table ${table} drop constraint refused`).execute(db));
  }

  test('leaves nothing if it fails before it is accepted', async () => {
    await refusing('audit_entries', 'false', async () =>
      expect((await send(csv(...rowsAt('Lost')))).status).toBe(500),
    );
    expect([await listed('Lost'), await staged()]).toEqual([0, []]);
    expect((await admin.get('/api/sites?search=Lost')).sites).toEqual([]);
  });

  test('shows no part if it fails after that, and is then finished', async () => {
    const hotel = await hotelWithSite('Halted a');
    await refusing('incidents', "data <> 'last'", async () => {
      const { body } = await send(csv(...rowsAt('Halted'), 'Halted c,large-upload,2026-06-15,,last'));
      expect(body.code).toBe('scoring_unfinished');
    });
    expect([await listed('Halted'), await overall(hotel)]).toEqual([0, undefined]);

    await scores.update();
    expect([await listed('Halted'), await staged()]).toEqual([3, []]);
    expect(await overall(hotel)).toBeLessThan(100);
  });

  test('keeps a correction that is made while it is staged, or before it is stored', async () => {
    const file = (data) => csv(`Raced,large-upload,2026-06-15,,${data},1`);
    await upload(file('old'));
    const [{ pid }] = await incidentsAt('Raced');
    const correct = (day) => admin.patch(`${INCIDENTS}/${pid}`, { date: `2026-06-${day}` });
    await correct(14);

    const { takeIn } = scores;
    vi.spyOn(scores, 'takeIn').mockImplementationOnce((accept) => correct(13).then(() => takeIn(accept)));
    await upload(file('new'));
    expect(await incidentsAt('Raced')).toMatchObject([{ data: 'new', date: '2026-06-13T00:00:00.000Z' }]);

    await refusing('incidents', "data <> 'last'", () => send(file('last')));
    await correct(12);
    await scores.update();
    expect(await incidentsAt('Raced')).toMatchObject([{ data: 'last', date: '2026-06-12T00:00:00.000Z' }]);
  });

  test('that a crash left staged is cleared away by night', async () => {
    const batch = { delivery_id: await openDelivery(db, {}), site: 'crashed', incidents: '[]' };
    await db.insertInto('staged_incidents').values(batch).execute();
    await server.runJob('expire-old-events');
    expect(await staged()).toEqual([]);
  });

  test('that runs beside another takes its turn', async () => {
    const answers = await Promise.all([1, 2].map(() => upload(csv(...rowsAt('Twice')))));
    expect(new Set(answers.map(({ unchanged }) => unchanged))).toEqual(new Set([0, 2]));
    expect([await listed('Twice'), await staged()]).toEqual([2, []]);
  });
});

test('old incidents expire, unless held levels still rest on them', async () => {
  await upload(csv('Fresh,large-upload,2025-01-10', 'Fresh,large-upload,2026-05-01'));
  await upload(csv('Silent,large-upload,2025-01-10'), 'as_of=2025-01-20');
  await server.runJob('expire-old-events');
  expect(await incidentsAt('Fresh')).toMatchObject([{ date: '2026-05-01T00:00:00.000Z' }]);
  expect(await incidentsAt('Silent')).toHaveLength(1);
});

test('only an admin may import', async () => {
  const manager = await server.userOf('all');
  expect((await manager.send('POST', '/api/threatspikelabs/import', csv())).status).toBe(403);
});
