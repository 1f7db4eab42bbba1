import { describe, expect, test } from 'vitest';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin } = server;

const csv = (...lines: string[]) => Buffer.from(lines.join('\n'));
const read = async ({ pid }) => (await admin.get(`/properties/${pid}`)).property;
const edit = ({ pid }, fields, client = admin) => client.put(`/properties/${pid}`, fields);
const codesOf = async (client, query = '') =>
  (await client.get(`/properties${query}`)).properties.map(({ code }) => code);
const emailsOf = async (client) => (await client.get('/users')).users.map(({ email }) => email);
const notesOf = ({ notes }) => notes.map(({ message }) => message);
const tagged = (code: string, tags) => admin.createHotel(code, { tags });
const holderOf = (tag: string, fields = {}) => server.userOf('', { tag_rights: [tag], ...fields });

describe("a hotel's tags", async () => {
  const first = await tagged('A1', { ' Region ': ' Ibérie ', constructor: '__proto__' });
  const second = await tagged('A2', { region: 'IBERIE' });

  test('take the spelling in use, are kept when left out, and are replaced whole', async () => {
    expect(first.tags).toEqual({ Region: 'Ibérie', constructor: '__proto__' });
    expect((await edit(second, { address: 'Elsewhere' })).property.tags).toEqual({ Region: 'Ibérie' });
    await expect(edit(first, { tags: {}, expected: { tags: second.tags } })).rejects.toThrow('edit_conflict');

    await edit(first, { tags: { version: '2' }, expected: { tags: first.tags } });
    expect((await read(first)).tags).toEqual({ version: '2' });
    const [{ before, after }] = (await admin.get('/audit?limit=1')).entries;
    expect([before, after]).toEqual([
      { tags: ['constructor:__proto__', 'Region:Ibérie'] },
      { tags: ['version:2'] },
    ]);
  });

  test('that a filter takes for the same are spelled the same', async () => {
    const towns = { Town: 'Łódź Tromsø Đakovo Aydın' };
    await tagged('T1', towns);
    expect((await tagged('T2', { Town: 'Lodz Tromso Dakovo Aydin' })).tags).toEqual(towns);
    expect(await codesOf(admin, '?tag=town:lodz tromso dakovo aydin')).toEqual(['T1', 'T2']);
  });

  test.each([
    [{ ' ': 'x' }, 'tag_needs_name'],
    [{ 'A:B': 'x' }, 'tag_name_has_colon'],
    [{ ['n'.repeat(41)]: 'x' }, 'tag_name_too_long'],
    [{ Size: ' ' }, 'tag_needs_value'],
    [{ Size: 'x'.repeat(81) }, 'tag_value_too_long'],
    [{ Size: 'S', size: 'M' }, 'tag_repeated'],
    [Object.fromEntries(Array.from({ length: 21 }, (_, n) => [`N${n}`, 'x'])), 'too_many_tags'],
  ])('are refused with the cause: %#', async (tags, code) => {
    await expect(edit(first, { tags })).rejects.toThrow(code);
  });

  test('and its sale are for admins, while a regional admin may close it and send it back unchanged', async () => {
    const regional = await server.userOf('A2', { role: 'regional_admin' });
    await expect(edit(second, { tags: {} }, regional)).rejects.toThrow('only_admins_tag');
    await expect(edit(second, { status: 'sold' }, regional)).rejects.toThrow('only_admins_sell');
    const { property } = await edit(second, { ...second, status: 'closed' }, regional);
    expect(property).toMatchObject({ status: 'closed', tags: second.tags });
  });

  test('are set and removed in bulk, at all the hotels or at none', async () => {
    const pids = [first.pid, second.pid];
    const tag = (fields) => admin.post('/properties/tags', { pids, name: 'REGION', ...fields });
    await expect(tag({ pids: [...pids, 9999], value: 'Alps' })).rejects.toThrow('no_such_property');
    await expect(tag({ name: '__proto__', value: 'x' })).rejects.toThrow('tag_name_reserved');
    expect(await tag({ value: 'iberie' })).toMatchObject({ changed: 1 });
    expect((await read(first)).tags).toEqual({ version: '2', Region: 'Ibérie' });
    expect(await codesOf(admin, '?search=region: iber&search_in=all')).toEqual(['A1', 'A2']);
    expect(await tag({ value: null })).toMatchObject({ changed: 2 });
    expect((await read(first)).tags).toEqual({ version: '2' });
  });
});

describe('tag rights', async () => {
  const north = await tagged('N1', { Zone: 'North', Chain: 'Inns' });
  const south = await tagged('S1', { Zone: 'South' });

  test('add the hotels that have the tag, now or later, hidden ones too', async () => {
    const user = await holderOf('zone:later');
    expect(await codesOf(user)).toEqual([]);
    const later = await admin.createHotel('L1', { tags: { Zone: 'Later' }, is_visible: false });
    expect(later.administrators).toBe(1);
    expect((await user.get('/dashboard/properties/list')).properties).toMatchObject([{ code: 'L1' }]);
    expect((await user.get('/users/me')).user.property_rights).toBe('L1');
    expect((await admin.get(`/properties/${later.pid}/dependents`)).users).toMatchObject([
      { pid: user.user.pid },
    ]);

    await edit(later, { tags: {} });
    await expect(user.get(`/properties/${later.pid}`)).rejects.toThrow('not_your_hotel');
  });

  test('survive a client that knows none, and never bring all hotels by default', async () => {
    const person = { firstname: 'Tag', lastname: 'Only', email: 'only@example.com' };
    const { user } = await admin.post('/users', { ...person, tag_rights: ['zone:north'] });
    const { tag_rights: _unknown, ...released } = user;
    const saved = await admin.put(`/users/${user.pid}`, released);
    expect(saved.user).toMatchObject({ property_rights: '', tag_rights: ['Zone:North'] });
  });

  test('are given and seen only by someone who holds them, whatever hotels they reach today', async () => {
    const regional = await holderOf('Zone:North', { role: 'regional_admin' });
    const chainWide = await holderOf('Chain:Inns');
    const add = (tag: string) =>
      regional.post('/users', { firstname: 'A', lastname: 'B', email: 'new@example.com', tag_rights: [tag] });
    await expect(add('Chain:Inns')).rejects.toThrow('not_your_tag');
    expect(await add('Zone:North')).toMatchObject({ success: true });

    expect(await emailsOf(regional)).toContain('new@example.com');
    expect(await emailsOf(regional)).not.toContain(chainWide.user.email);
    expect(await emailsOf(await server.userOf('N1', { role: 'regional_admin' }))).not.toContain(
      'new@example.com',
    );
    await expect(regional.delete(`/users/${chainWide.user.pid}`)).rejects.toThrow('no_such_user');

    const logged = (search = '') => regional.get(`/audit?search=${search}`);
    expect(JSON.stringify(await logged())).not.toContain(chainWide.user.email);
    expect((await logged(chainWide.user.email)).total).toBe(0);
    expect((await logged('new@example.com')).total).toBe(1);
  });

  test('make a retagging a change of rights', async () => {
    const { user } = await holderOf('Zone:South', { role: 'analyst' });
    const narrowedAt = async () => {
      const users = server.services.db.selectFrom('users').select('decider_narrowed_at');
      return (await users.where('id', '=', user.pid).executeTakeFirstOrThrow()).decider_narrowed_at;
    };
    const temporary = await server.userOf('all', { role: 'admin', access_ends_on: '2099-01-01' });
    await expect(edit(north, { tags: { Zone: 'South' } }, temporary)).rejects.toThrow('tag_outlasts_you');

    await edit(south, { tags: { Zone: 'South', Pool: 'Yes' } });
    expect(await narrowedAt()).toBeNull();
    await admin.post('/properties/tags', { pids: [south.pid], name: 'Zone', value: 'West' });
    expect(await narrowedAt()).toEqual(server.clock.now());
  });

  test('are imported, with or without a list of hotels', async () => {
    const file = csv(
      'firstname,lastname,email,Access by tag',
      'A,B,both@example.com,zone : north; Chain: Inns',
      'A,B,typo@example.com,Zone: Nroth',
    );
    const answer = await admin.post('/users/import', file);
    expect(answer.created).toEqual(['both@example.com (normal: Chain:Inns,Zone:North)']);
    expect(answer.rejected).toMatchObject([{ line: 3, reason: 'No hotel has the tag “Zone:Nroth”.' }]);
    expect(await admin.post('/users/import?update=true', file)).toMatchObject({ unchanged: 1 });

    const { updated } = await admin.post(
      '/users/import?update=true',
      csv('email,tag_rights', 'both@example.com,Zone:West'),
    );
    expect(updated[0].changes).toEqual([
      { field: 'tag_rights', from: 'Chain: Inns; Zone: North', to: 'Zone: West' },
    ]);
    expect((await admin.get('/users?search=zone: west&search_in=all')).users).toMatchObject([
      { tag_rights: ['Zone:West'] },
    ]);
  });
});

test('a tag chooses rows, and leaves what an admin may read in them alone', async () => {
  await tagged('W1', { Side: 'West' });
  await tagged('E1', { Side: 'East' });
  const { user } = await server.userOf('E1,W1');
  await holderOf('Side:Later');

  expect((await admin.get('/users?tag=Side:West')).users).toEqual([user]);
  const { entries } = await admin.get('/audit?tag=Side:West');
  expect(entries.map(({ subject }) => subject)).toEqual([user.email, 'Hotel W1']);
  // On the embedded database this reads whether the daily backup failed.
  const { warnings } = await admin.get('/attention');
  expect(await admin.get('/attention?tag=Side:West')).toMatchObject({
    warnings,
    blind_spots: { unscored: [{ name: 'Hotel W1' }] },
  });
});

describe('a quest by tag', async () => {
  const [one, two] = [await tagged('Q1', { Coast: 'East' }), await tagged('Q2', {})];
  const fields = { title: 'Train', description: 'Everyone', score: 2, tag: 'coast:east' };
  const { quest } = await admin.post('/quests', fields);
  const path = `/quests/${quest.pid}`;

  test('follows the tag, and keeps it when a client that knows none sends the quest back', async () => {
    expect(quest).toMatchObject({ tag: 'Coast:East', properties: [one.pid] });
    const { tag: _unknown, ...released } = quest;
    await admin.patch(path, released);
    await edit(two, { tags: { Coast: 'East' } });
    expect((await admin.get(path)).hotels.map(({ pid }) => pid)).toEqual([one.pid, two.pid]);
    expect((await (await server.userOf('Q2')).get('/quests')).quests).toMatchObject([{ pid: quest.pid }]);
    await expect(admin.post('/quests', { ...fields, tag: 'Coast:None' })).rejects.toThrow('unknown_tag');
  });

  test('is for a regional admin to make or change only if they hold the tag', async () => {
    const listed = await server.userOf('Q1,Q2', { role: 'regional_admin' });
    expect((await listed.get(path)).quest.has_other_hotels).toBe(true);
    await expect(listed.post('/quests', fields)).rejects.toThrow('not_your_tag');
    await expect(listed.patch(path, { properties: [one.pid] })).rejects.toThrow('not_your_tag');
    const holder = await holderOf('Coast:East', { role: 'regional_admin' });
    expect((await holder.patch(path, { score: 3 })).quest).toMatchObject({
      score: 3,
      has_other_hotels: false,
    });
  });

  test('does not wait for a closed hotel, and drops a sold one', async () => {
    await admin.put(`${path}/status`, { is_done: true, propertyPid: one.pid });
    await edit(two, { status: 'closed' });
    expect((await admin.get(path)).quest).toMatchObject({ is_done: true, hotels_total: 1 });
    expect((await admin.get(`/quests/property/${two.pid}`)).quests).toMatchObject([{ is_done: false }]);

    await edit(two, { status: 'sold' });
    expect(await admin.get(path)).toMatchObject({
      quest: { properties: [one.pid] },
      hotels: [{ pid: one.pid }],
    });
    expect((await admin.get('/tags')).tags).toContainEqual({ name: 'Coast', value: 'East', hotels: 1 });
    await expect(admin.patch(path, { properties: [two.pid] })).rejects.toThrow('hotel_is_sold');
  });

  test('gives way to a list of hotels', async () => {
    const { quest: changed } = await admin.patch(path, { properties: ['all'] });
    expect(changed).toMatchObject({ tag: null, properties: ['all'] });
  });
});

test('a site is neither suggested for a sold hotel nor linked to it', async () => {
  const hotel = await admin.createHotel('GONE', { name: 'Far Gone' });
  const site = { source: 'fortinet', external_id: 'gone', name: 'Far Gone' } as const;
  const { id } = await server.services.db
    .insertInto('sites')
    .values(site)
    .returning('id')
    .executeTakeFirstOrThrow();
  const suggested = async () => (await admin.get('/api/sites/suggestions')).suggestions;
  expect(await suggested()).toHaveLength(1);

  await edit(hotel, { status: 'sold' });
  expect(await suggested()).toEqual([]);
  await expect(admin.put(`/api/sites/${id}`, { link_to: 'Far Gone' })).rejects.toThrow('hotel_is_sold');
});

describe('an import of hotels', () => {
  const importing = (query: string, ...lines: string[]) =>
    admin.post(`/properties/import?${query}`, csv(...lines));
  const hotel = async (code: string) => (await admin.get(`/properties?search=${code}`)).properties[0];

  test('makes tags of the usual and the known columns, and says so', async () => {
    await holderOf('Zone:Islands');
    const answer = await importing(
      '',
      'Code;Nom;Adresse;Brand;zone;Owner;Statut;Machines attendues',
      'I1;Isle;Here;Harbour;Islands;Someone;Fermé;1 200',
    );
    expect(await hotel('I1')).toMatchObject({ status: 'closed', expected_machines: 1200 });
    expect((await hotel('I1')).tags).toEqual({ Brand: 'Harbour', Zone: 'Islands' });
    expect(notesOf(answer)).toEqual([
      'This column is not used: Owner.',
      'These columns become tags: Brand, zone.',
      'This changes who has access, since users have their hotels by this tag: Zone: Islands.',
    ]);
  });

  test('updates the tags that a file names, from the columns that are chosen', async () => {
    const file = ['code,Marque,Zone,Owner', 'I1,Summit,North,Someone'];
    const answer = await importing('update=true&tag_columns=owner&ignored_columns=Zone', ...file);
    expect(answer.tag_columns.map(({ is_tag }) => is_tag)).toEqual([true, false, true]);
    expect((await hotel('I1')).tags).toEqual({ Brand: 'Summit', Zone: 'Islands', Owner: 'Someone' });
  });

  test('rejects no row for what it holds in such columns', async () => {
    const answer = await importing(
      '',
      'code,name,address,Region,Region,Status,Tags',
      `I2,Second,Here,${'x'.repeat(81)},,Franchise,spa`,
      'I1,Isle,Here,Alps,,,',
    );
    expect(answer).toMatchObject({ created: ['I2'], unchanged: 1, rejected: [] });
    expect(notesOf(answer)).toContain('A hotel is open, closed or sold, not “Franchise”.');
    expect(notesOf(answer)).toContainEqual(expect.stringContaining('Only an update applies them'));
    expect([(await hotel('I2')).tags, (await hotel('I1')).tags.Region]).toEqual([{}, undefined]);
  });

  test('reads back what the API gives, unchanged', async () => {
    const { properties } = await admin.get('/properties');
    const answer = await importing('update=true', JSON.stringify(properties));
    expect(answer).toMatchObject({ imported: 0, unchanged: properties.length });
    expect(answer.notes.map(({ code }) => code)).toEqual(['import_unchanged', 'import_ignored_columns']);
  });
});
