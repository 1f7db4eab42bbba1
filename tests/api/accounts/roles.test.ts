import { describe, expect, test } from 'vitest';
import { ensureAdmin } from '#server/accounts/first-admin.ts';
import { addCleanHotel } from '#tests/support/incidents.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const [north, east, south] = [
  await addCleanHotel(admin, 'NORTH'),
  await addCleanHotel(admin, 'EAST'),
  await addCleanHotel(admin, 'SOUTH'),
];
const regional = await server.userOf('NORTH,EAST', { role: 'regional_admin' });

let made = 0;
const person = (fields = {}) => ({
  firstname: 'New',
  lastname: 'User',
  email: `new${++made}@example.com`,
  ...fields,
});
const userOf = async (hotels, fields?) => (await server.userOf(hotels, fields)).user;

/** The code of the refusal, or `ok`. */
const outcome = async (client, method, path, body?) =>
  (await client.send(method, path, body)).body.code ?? 'ok';
const edit = (client, { pid }, fields) => outcome(client, 'PUT', `/users/${pid}`, fields);
const importing = (client, query, ...lines) =>
  client.send('POST', `/users/import${query}`, Buffer.from(lines.join('\n')));

describe('a role', () => {
  test('gives its permissions, and only an admin is one to a released client', async () => {
    expect(await regional.get('/users/me')).toMatchObject({
      user: { role: 'regional_admin', rights: 'normal', is_admin: false, access_ends_on: null },
      permissions: expect.arrayContaining(['hotels.edit', 'disputes.decide']),
    });
    const manager = await server.userOf('NORTH');
    expect((await manager.get('/users/me')).permissions).toEqual([
      'account.edit',
      'scores.read',
      'disputes.open',
      'tasks.work',
      'attestations.submit',
    ]);
    expect(await outcome(manager, 'GET', '/audit')).toBe('admins_only');
    expect(await outcome(regional, 'POST', '/api/sentinelone/sync')).toBe('not_permitted');
  });

  test.each([
    ['analyst', { lastname: 'Same' }, 'analyst'],
    ['analyst', { is_admin: false, rights: 'normal' }, 'analyst'],
    ['analyst', { is_admin: true }, 'admin'],
    ['admin', { rights: 'normal' }, 'manager'],
  ])(
    '%s with %j becomes %s, also when the whole user is sent back, and again',
    async (role, fields, expected) => {
      for (const isWhole of [false, true]) {
        const user = await userOf('NORTH', { role });
        // The two older fields must agree, so a program that sends both changes both.
        const older =
          'is_admin' in fields || 'rights' in fields
            ? { is_admin: expected === 'admin', rights: expected === 'admin' ? 'admin' : 'normal' }
            : {};
        for (const _ of [1, 2]) {
          const saved = await admin.put(
            `/users/${user.pid}`,
            isWhole ? { ...user, ...older, ...fields } : fields,
          );
          expect(saved.user).toMatchObject({ role: expected, is_admin: expected === 'admin' });
        }
        await admin.delete(`/users/${user.pid}`);
      }
    },
  );

  test('that disagrees with is_admin is refused', async () => {
    expect(await outcome(admin, 'POST', '/users', person({ role: 'analyst', is_admin: true }))).toBe(
      'role_disagrees',
    );
    expect(await edit(admin, await userOf('NORTH'), { role: 'manager', is_admin: true })).toBe(
      'role_disagrees',
    );
  });

  test("with every hotel reads the group's own audit entries only if it may read the settings", async () => {
    await admin.patch('/api/fortinet/configuration/text', { textConfig: 'Hello' });
    const [auditor, everywhere] = [
      await server.userOf('all', { role: 'auditor' }),
      await server.userOf('all', { role: 'regional_admin' }),
    ];
    expect((await auditor.get('/audit?search=Hello')).total).toBe(1);
    expect((await everywhere.get('/audit?search=Hello')).total).toBe(0);
    expect(await outcome(auditor, 'GET', '/api/fortinet/syslog')).toBe('ok');
  });
});

describe('an admin with a list of hotels', () => {
  test('has the whole group, and Needs attention says so until they are made regional', async () => {
    const listed = await server.userOf('NORTH', { role: 'admin' });
    const count = async () => (await admin.get('/attention/count')).count;
    const before = await count();
    expect(await outcome(listed, 'GET', `/dashboard/${south.pid}`)).toBe('ok');
    expect((await admin.get('/attention')).listed_admins).toEqual([
      { pid: listed.user.pid, name: 'Test User', hotels: ['NORTH'] },
    ]);
    expect((await regional.get('/attention')).listed_admins).toEqual([]);

    await edit(admin, listed.user, { role: 'regional_admin' });
    expect(await count()).toBe(before - 1);
    expect(await outcome(listed, 'GET', `/dashboard/${south.pid}`)).toBe('not_your_hotel');
  });
});

test('an admin keeps a hidden hotel among their choices if their list names it', async () => {
  const hidden = await admin.createHotel('HIDDEN', { is_visible: false });
  const listed = await server.userOf('HIDDEN', { role: 'admin' });
  const choicesOf = async (client) =>
    (await client.get('/dashboard/properties/list')).properties.map(({ code }) => code);
  expect(await choicesOf(listed)).toEqual(['EAST', 'HIDDEN', 'NORTH', 'SOUTH']);
  expect(await choicesOf(admin)).toEqual(['EAST', 'NORTH', 'SOUTH']);
  await admin.delete(`/users/${listed.user.pid}`);
  await admin.delete(`/properties/${hidden.pid}`);
});

describe('a regional admin', () => {
  test.each([
    [{ property_rights: 'NORTH' }, 'ok'],
    [{}, 'grant_beyond_your_hotels'],
    [{ property_rights: 'NORTH,SOUTH' }, 'grant_beyond_your_hotels'],
    [{ property_rights: '' }, 'grant_needs_a_hotel'],
    [{ property_rights: 'NORTH', role: 'analyst' }, 'managers_only'],
    [{ property_rights: 'NORTH', is_admin: true }, 'managers_only'],
  ])('who makes or changes a user with %j gets %s', async (fields, expected) => {
    expect(await outcome(regional, 'POST', '/users', person(fields))).toBe(expected);
    expect(await edit(regional, await userOf('EAST'), { property_rights: 'all', ...fields })).toBe(expected);
  });

  test('cannot touch themselves, a peer, or a manager who has another hotel too', async () => {
    expect(await edit(regional, regional.user, { property_rights: 'all' })).toBe('managers_only');
    expect(await edit(regional, await userOf('NORTH', { role: 'analyst' }), { role: 'manager' })).toBe(
      'managers_only',
    );
    for (const hotels of ['NORTH,SOUTH', 'all', '']) {
      expect(await edit(regional, await userOf(hotels), { property_rights: 'NORTH' })).toBe('no_such_user');
    }
  });

  test('imports the rows that they may grant, and is told why not the others', async () => {
    const { body } = await importing(
      regional,
      '',
      'firstname,lastname,email,hotels,role',
      'A,A,a@example.com,NORTH,',
      'B,B,b@example.com,SOUTH,',
      'C,C,c@example.com,EAST,admin',
    );
    expect(body.created).toEqual(['a@example.com (normal: NORTH)']);
    expect(body.rejected.map(({ problem }) => problem.code)).toEqual([
      'grant_beyond_your_hotels',
      'managers_only',
    ]);
  });

  test("links an unlinked site, but neither takes another hotel's nor gives one to it", async () => {
    const { site } = await admin.post('/api/threatspikelabs/sites', { name: 'Annex' });
    const analyst = await server.userOf('NORTH', { role: 'analyst' });
    const namesFor = async (client) => (await client.get('/api/sites')).sites.map(({ name }) => name);
    expect(await namesFor(regional)).toEqual(['Annex', 'EAST', 'NORTH']);
    expect(await namesFor(analyst)).toEqual(['NORTH']);

    const link = ({ pid }, hotel) => outcome(regional, 'PUT', `/api/sites/${pid}`, { link_to: hotel.name });
    const [southern] = (await admin.get('/api/sites?search=SOUTH')).sites;
    expect(await outcome(regional, 'PUT', `/api/sites/${site.pid}`, { is_guest: true })).toBe(
      'needs_all_hotels',
    );
    expect([await link(site, south), await link(southern, north), await link(site, north)]).toEqual([
      'not_your_hotel',
      'not_your_hotel',
      'ok',
    ]);
  });

  test('marks a wider quest done at their own hotels, but cannot change it or set one for everyone', async () => {
    const fields = { title: 'Drill', description: 'Hold one', score: 1 };
    expect(await outcome(regional, 'POST', '/quests', fields)).toBe('needs_all_hotels');
    const { quest } = await admin.post('/quests', { ...fields, properties: [north.pid, south.pid] });
    const path = `/quests/${quest.pid}`;

    expect((await regional.put(`${path}/status`, { is_done: true })).quest).toMatchObject({
      properties: [north.pid],
      has_other_hotels: true,
      is_done: true,
    });
    expect(await outcome(regional, 'PATCH', path, { properties: [north.pid] })).toBe('not_your_hotel');
    expect(await outcome(regional, 'DELETE', path)).toBe('not_your_hotel');
    expect((await admin.get(path)).quest).toMatchObject({
      hotels_done: 1,
      hotels_total: 2,
      has_other_hotels: false,
    });
  });

  test('sees that a change to many hotels touched theirs, but not its values', async () => {
    await admin.post('/api/manual-entries/groups', { name: 'Training' });
    await admin.patch('/api/manual-entries/sites', {
      key: 'Training',
      value: true,
      pids: [east.pid, south.pid],
    });
    expect((await regional.get(`/audit?search=toggles&propertyPid=${east.pid}`)).entries).toMatchObject([
      {
        action: 'toggles-set',
        property_pids: [east.pid],
        has_other_hotels: true,
        subject: '',
        before: null,
        after: null,
      },
    ]);
    expect((await regional.get(`/audit?search=${south.name}`)).total).toBe(0);
  });

  test("learns that a sync failed, but not the words, which may name another hotel's site", async () => {
    // This server knows no such vendor call.
    await admin.patch('/api/threatspikelabs/configuration/general', { apiUrl: `${server.url}/v1` });
    const [southern] = (await admin.get('/api/sites?search=SOUTH')).sites;
    await admin.put(`/api/sites/apikey/${southern.pid}`, { api_key: 'key' });
    const { last_error_at, last_problem } = await admin.sync('threatspikelabs');
    expect(last_problem.code).not.toBe('sync_failed');
    expect(await regional.get('/api/threatspikelabs/status')).toMatchObject({
      last_error: 'The last sync failed. An admin can see why.',
      last_error_at,
      warnings: [],
    });
  });
});

describe('an import of users', () => {
  const HEADER = 'First name;Last name;Email;Hotels;Rôle;Fin d’accès';

  test('takes roles as the screens word them, and dates as a spreadsheet writes them', async () => {
    const { body } = await importing(
      admin,
      '',
      HEADER,
      'D;D;d@example.com;NORTH;Administrateur régional;31/12/2026',
      'E;E;e@example.com;all;Auditor;01/02/2027',
      'F;F;f@example.com;EAST;normal;',
      'G;G;g@example.com;EAST;analyst;soon',
    );
    expect(body.created).toEqual([
      'd@example.com (regional_admin: NORTH) → 2026-12-31',
      'e@example.com (auditor: all) → 2027-02-01',
      'f@example.com (normal: EAST)',
    ]);
    expect(body.rejected).toMatchObject([{ line: 5, problem: { code: 'import_bad_date' } }]);
    expect((await admin.get('/users?search=E&sort=access_ends_on&limit=1')).users).toMatchObject([
      { email: 'e@example.com', role: 'auditor', access_ends_on: '2027-02-01' },
    ]);
  });

  test('with a rights column takes no role from a column of job titles, and says so', async () => {
    const { body } = await importing(
      admin,
      '',
      'firstname,lastname,email,hotels,role,rights',
      'J,J,j@example.com,EAST,Auditor,normal',
      'K,K,k@example.com,EAST,Admin,',
    );
    expect(body.created).toEqual(['j@example.com (normal: EAST)', 'k@example.com (normal: EAST)']);
    expect(body.notes).toMatchObject([{ code: 'import_ignored_columns', values: { columns: 'role' } }]);
  });

  test('asks about a date that could be two', async () => {
    const row = 'H;H;h@example.com;EAST;analyst;01/02/2027';
    expect((await importing(admin, '', HEADER, row)).body.code).toBe('import_ambiguous_dates');
    expect((await importing(admin, '?date_order=mdy', HEADER, row)).body.created).toEqual([
      'h@example.com (analyst: EAST) → 2027-01-02',
    ]);
  });
});

describe('an end of access', () => {
  test('cannot be set for the last admin', async () => {
    expect(await edit(admin, (await admin.get('/users/me')).user, { access_ends_on: '2030-01-01' })).toBe(
      'last_admin',
    );
  });

  test("is the furthest that its holder can grant, their own account's included", async () => {
    const temporary = await server.userOf('all', { role: 'admin', access_ends_on: '2026-07-01' });
    const permanent = await userOf('NORTH,EAST');
    expect(await outcome(temporary, 'POST', '/users', person({ access_ends_on: '2026-07-01' }))).toBe('ok');
    expect(await outcome(temporary, 'POST', '/users', person())).toBe('grant_outlasts_you');
    expect(await edit(temporary, temporary.user, { access_ends_on: null })).toBe('grant_outlasts_you');
    for (const fields of [{ role: 'admin' }, { property_rights: 'all' }, { email: 'taken@example.com' }]) {
      expect(await edit(temporary, permanent, fields)).toBe('grant_outlasts_you');
    }
    expect(await edit(temporary, permanent, { lastname: 'Narrowed', property_rights: 'EAST' })).toBe('ok');
  });

  test('is the last day of every token and of signing in, and a later one revives no token', async () => {
    const auditor = await server.userOf('NORTH', { role: 'auditor', access_ends_on: '2026-06-18' });
    const { email } = auditor.user;
    clock.set('2026-06-18T23:59:00Z');
    expect(await outcome(auditor, 'GET', '/audit')).toBe('ok');
    await server.nobody.post('/sign/code', { email });

    clock.set('2026-06-19T00:00:00Z');
    expect(await outcome(auditor, 'GET', '/users/me')).toBe('not_signed_in');
    expect(
      await outcome(server.nobody, 'POST', '/sign/verify', { email, code: server.shownCodes.get(email) }),
    ).toBe('wrong_code');

    await edit(admin, auditor.user, { access_ends_on: '2026-06-30' });
    expect(await outcome(auditor, 'GET', '/users/me')).toBe('not_signed_in');
    expect(await outcome(await server.clientFor(auditor.user.pid), 'GET', '/audit')).toBe('ok');
  });

  test('is lifted by the admin command', async () => {
    const user = await userOf('NORTH', { access_ends_on: '2026-01-01' });
    expect(await ensureAdmin(server.services, person({ email: user.email }))).toMatchObject({
      role: 'admin',
      access_ends_on: null,
    });
  });
});
