import { afterEach, describe, expect, test } from 'vitest';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const alder = await admin.createHotel('ALD');
const birch = await admin.createHotel('BIR');
const cedar = await admin.createHotel('CED');
const manager = await server.userOf('ALD');

const create = async (fields = {}) =>
  (await admin.post('/quests', { title: 'Lock the safe', description: 'Every night.', score: 2, ...fields }))
    .quest;
const mark = async ({ pid }, is_done: boolean, hotel?) =>
  (await admin.put(`/quests/${pid}/status`, { is_done, propertyPid: hotel?.pid })).quest;
const doneHotels = async ({ pid }) =>
  (await admin.get(`/quests/${pid}`)).hotels.filter((hotel) => hotel.is_done).map((hotel) => hotel.pid);
const titles = async (path: string, client = admin) =>
  (await client.get(path)).quests.map(({ title }) => title);

afterEach(async () => {
  for (const { pid } of (await admin.get('/quests')).quests) await admin.delete(`/quests/${pid}`);
});

describe('editing', () => {
  test('a new quest is to do, for all hotels, with no criterion', async () => {
    const quest = await create();
    expect(quest).toMatchObject({ id: quest.pid, api: '', category: '', value: '', is_done: false });
    expect(quest).toMatchObject({ properties: ['all'], hotels_done: 0, hotels_total: 3 });
    expect((await admin.get(`/quests/${quest.pid}`)).quest).toEqual(quest);
    expect((await admin.get(`/quests/property/${birch.pid}`)).quests).toMatchObject([
      { parent_pid: quest.pid, name: 'Lock the safe', property: birch.pid, progress: null },
    ]);
  });

  test.each([
    [{ title: undefined }, 'Title is required'],
    [{ title: '  ' }, 'Title is required'],
    [{ description: ' ' }, 'Description is required'],
    [{ score: 0 }, 'Score must be greater than 0'],
    [{ score: 101 }, 'at most 100'],
    [{ api: 'fortinet' }, 'no criterion with the api “fortinet”'],
    [{ api: 'dns-filter', category: 'threats', value: 'worm' }, 'the value “worm”'],
    [{ value: 'worm' }, 'no criterion'],
    [{ properties: [9999] }, 'no hotel with the id 9999'],
    [{ properties: [] }, 'properties'],
  ])('%j is refused, and nothing is stored', async (fields, message) => {
    const answer = await admin.send('POST', '/quests', { title: 'A', description: 'B', score: 1, ...fields });
    expect(answer).toMatchObject({ status: 400, body: { message: expect.stringContaining(message) } });
    expect(await titles('/quests')).toEqual([]);
  });

  test('a field left out keeps its value, and a changed api or category starts from its first option', async () => {
    const { pid } = await create({ api: 'sentinel-one', properties: [String(birch.pid), alder.pid] });
    const edit = async (fields) => (await admin.patch(`/quests/${pid}`, fields)).quest;

    expect(await edit({ score: 1.5 })).toMatchObject({
      title: 'Lock the safe',
      score: 1.5,
      value: 'disk-encrypted',
      properties: [alder.pid, birch.pid],
    });
    expect(await edit({ category: 'threats-category' })).toMatchObject({ value: 'not-resolved' });
    expect(await edit({ api: 'dns-filter' })).toMatchObject({
      category: 'requests',
      value: 'requests-score',
    });
    expect(await edit({ api: 'threatspike-labs', category: 'large-upload', value: '' })).toMatchObject({
      value: 'large-upload',
    });
    expect(await edit({ api: '', properties: 'ALL' })).toMatchObject({ category: '', properties: ['all'] });
  });

  test('an edit keeps is_done at every hotel, unless it asks for the opposite', async () => {
    const quest = await create();
    await mark(quest, true, alder);
    await admin.patch(`/quests/${quest.pid}`, { ...quest, title: 'Lock both safes' });
    expect(await doneHotels(quest)).toEqual([alder.pid]);

    await admin.patch(`/quests/${quest.pid}`, { is_done: true });
    expect((await admin.patch(`/quests/${quest.pid}`, { score: 4 })).quest.is_done).toBe(true);
    await admin.patch(`/quests/${quest.pid}`, { is_done: false });
    expect(await doneHotels(quest)).toEqual([]);
  });

  test('an edit from the list of a hotel that has done it does not complete it at the others', async () => {
    const quest = await create();
    await mark(quest, true, alder);
    const [row] = (await admin.get(`/quests/property/${alder.pid}`)).quests;
    const { name: title, description, api, category, value, score, is_done } = row;
    expect(is_done).toBe(true);

    await admin.patch(`/quests/${row.parent_pid}`, {
      title,
      description,
      api,
      category,
      value,
      score,
      is_done,
    });
    await admin.patch(`/quests/${row.parent_pid}`, row);
    expect(await doneHotels(quest)).toEqual([alder.pid]);
  });

  test('a quest whose only hotel was deleted can be sent back as it is read', async () => {
    const closing = await admin.createHotel('CLO');
    const { pid } = await create({ properties: [closing.pid] });
    await admin.delete(`/properties/${closing.pid}`);
    const { quest } = await admin.get(`/quests/${pid}`);
    expect((await admin.patch(`/quests/${pid}`, { ...quest, score: 3 })).quest).toMatchObject({
      score: 3,
      properties: [],
    });
  });

  test('a deleted quest is gone from every call', async () => {
    const { pid } = await create({ is_done: true });
    await admin.delete(`/quests/${pid}`);
    expect((await admin.send('GET', `/quests/${pid}`)).status).toBe(404);
    expect((await admin.send('PATCH', `/quests/${pid}`, {})).status).toBe(404);
    expect((await admin.send('DELETE', `/quests/${pid}`)).status).toBe(404);
    expect((await admin.get('/quests/completions?year=2026&month=6')).completions).toEqual([]);
  });
});

test('lists put those to do first, each group by latest update, and can be searched and paged', async () => {
  const made = {};
  for (const title of ['Old', 'Finished', '100%_', 'New']) {
    made[title] = await create({ title, is_done: title === 'Finished' });
    clock.advance({ minutes: 1 });
  }
  await admin.patch(`/quests/${made['Old'].pid}`, { description: 'Edited last.' });
  await mark(made['New'], true, alder);

  expect(await titles('/quests')).toEqual(['Old', 'New', '100%_', 'Finished']);
  expect(await titles(`/quests/property/${alder.pid}`)).toEqual(['Old', '100%_', 'New', 'Finished']);
  expect(await titles('/quests?search=%25_')).toEqual(['100%_']);
  expect(await admin.get('/quests?limit=1&offset=1&sort=-name')).toMatchObject({
    quests: [{ title: 'New' }],
    total: 4,
  });
});

test('an admin marks a quest per hotel or for all, and the month lists what is done', async () => {
  const quest = await create({ properties: [alder.pid, birch.pid] });
  expect(await mark(quest, true, birch)).toMatchObject({ is_done: false, hotels_done: 1, hotels_total: 2 });
  clock.advance({ days: 1 });
  expect(await mark(quest, true)).toMatchObject({ is_done: true, hotels_done: 2 });

  const month = async (query = '') =>
    (await admin.get(`/quests/completions?year=2026&month=6${query}`)).completions;
  expect(await month()).toMatchObject([
    { day: '2026-06-17', property_name: 'Hotel BIR', title: 'Lock the safe', score: 2 },
    { day: '2026-06-18', property_name: 'Hotel ALD' },
  ]);
  expect(await month(`&propertyPid=${alder.pid}`)).toHaveLength(1);
  expect((await admin.get('/quests/completions?year=2026&month=7')).completions).toEqual([]);

  await mark(quest, false, alder);
  expect(await month()).toMatchObject([{ property_pid: birch.pid }]);
  const elsewhere = await admin.send('PUT', `/quests/${quest.pid}/status`, {
    is_done: true,
    propertyPid: cedar.pid,
  });
  expect(elsewhere).toMatchObject({ status: 409, body: { code: 'not_a_hotel_of_quest' } });
});

test('a manager learns nothing of other hotels, and changes nothing', async () => {
  const shared = await create({ title: 'Shared', properties: [alder.pid, birch.pid] });
  const foreign = await create({ title: 'Foreign', properties: [birch.pid], is_done: true });
  await mark(shared, true, alder);

  const own = { title: 'Shared', is_done: true, properties: [alder.pid], hotels_total: 1 };
  expect(await manager.get('/quests')).toMatchObject({ quests: [own], total: 1 });
  expect(await manager.get(`/quests/${shared.pid}`)).toMatchObject({
    quest: own,
    hotels: [{ pid: alder.pid }],
  });
  expect((await manager.get(`/quests/property/${alder.pid}`)).quests).toMatchObject([own]);
  expect((await manager.get('/quests/completions?year=2026&month=6')).completions).toMatchObject([
    { property_pid: alder.pid },
  ]);

  const status = async (method: string, path: string, body?) =>
    (await manager.send(method, path, body)).status;
  expect(await status('GET', `/quests/${foreign.pid}`)).toBe(404);
  expect(await status('GET', `/quests/property/${birch.pid}`)).toBe(403);
  expect(await status('GET', `/quests/completions?year=2026&month=6&propertyPid=${birch.pid}`)).toBe(403);
  expect(await status('PUT', `/quests/${shared.pid}/status`, { is_done: false })).toBe(403);
});
