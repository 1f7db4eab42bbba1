import { describe, expect, test } from 'vitest';
import { png } from '#tests/support/pictures.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin } = server;

const VALID = { code: 'NEW', name: 'New Hotel', color: '#abc', address: '2 Example Road' };
const namesFound = async (query) =>
  (await admin.get(`/properties?${new URLSearchParams(query)}`)).properties.map(({ name }) => name);

describe('a property', () => {
  test('is created, changed a field at a time, and deleted', async () => {
    const { property } = await admin.post('/properties', { ...VALID, code: ' ONE ', name: 'One' });
    expect(property).toMatchObject({
      code: 'ONE',
      name: 'One',
      is_visible: true,
      thumbnail: null,
      administrators: 0,
    });

    await server.userOf('one');
    server.clock.advance({ hours: 1 });
    await admin.put(`/properties/${property.pid}`, { is_visible: false });
    expect((await admin.get(`/properties/${property.pid}`)).property).toEqual({
      ...property,
      is_visible: false,
      administrators: 1,
      updated_at: server.clock.now().toISOString(),
    });

    await admin.delete(`/properties/${property.pid}`);
    for (const method of ['GET', 'PUT', 'DELETE']) {
      expect(
        (await admin.send(method, `/properties/${property.pid}`, method === 'PUT' ? {} : undefined)).status,
      ).toBe(404);
    }
  });

  test.each([
    [{ code: undefined }, 'code: is required'],
    [{ name: '  ' }, 'name: is required'],
    [{ code: 'A,B' }, 'code: must hold no comma'],
    [{ code: 'ALL' }, 'code: must not be "all"'],
    [{ color: 'red' }, 'color: must begin with #'],
    [{ color: '#red' }, 'color: must be a hex color such as #1c7ed6'],
    [{ name: 'a\0b' }, 'name holds a character that is not text.'],
  ])('with %j is refused', async (fields, message) => {
    const { status, body } = await admin.send('POST', '/properties', { ...VALID, ...fields });
    expect([status, body.success, body.message]).toEqual([400, false, message]);
  });

  test('has a code and a name of its own, whatever their case', async () => {
    await admin.createHotel('ÉTÉ', { name: 'Summer Palace' });
    const other = await admin.createHotel('HIVER');
    const sameCode = await admin.send('POST', '/properties', { ...VALID, code: 'été' });
    const sameName = await admin.send('PUT', `/properties/${other.pid}`, { name: 'SUMMER PALACE' });
    expect([sameCode.status, sameCode.body.code]).toEqual([409, 'property_code_taken']);
    expect([sameName.status, sameName.body.code]).toEqual([409, 'property_name_taken']);
  });
});

describe('the list', () => {
  test('is searched without regard to case, accents or apostrophes, and with no wildcard', async () => {
    const names = [
      'Hôtel d’Été',
      "O'Hara",
      '100%_ Inn',
      'Łódź Centrum',
      'İstanbul',
      'Москва',
      '<img onerror>',
    ];
    for (const [index, name] of names.entries()) await admin.createHotel(`S${index}`, { name });

    const searches = ["HOTEL D'ETE", 'ohara', '%_', 'lodz', 'istanbul', 'москва', '<img'];
    for (const [index, search] of searches.entries())
      expect(await namesFound({ search })).toEqual([names[index]]);
    expect(await namesFound({ search: 's1' })).toEqual(["O'Hara"]);
  });

  test('is sorted and paged, with the total of what matches', async () => {
    for (const name of ['Page b', 'Page É', 'page A', 'Page z']) await admin.createHotel(name, { name });
    expect(await namesFound({ search: 'page', sort: '-name', limit: 2, offset: 1 })).toEqual([
      'Page É',
      'Page b',
    ]);
    expect((await admin.get('/properties?search=page&limit=2&offset=10')).total).toBe(4);
    expect((await admin.send('GET', '/properties?sort=address;drop')).status).toBe(400);
  });

  test("holds only a normal user's own hotels", async () => {
    const own = await admin.createHotel('MINE');
    expect((await (await server.userOf('MINE')).get('/properties')).properties.map(({ pid }) => pid)).toEqual(
      [own.pid],
    );
  });
});

describe('a thumbnail', () => {
  test('is served as it was sent, under a path that changes with it', async () => {
    const { pid } = await admin.createHotel('PIC');
    const first = await admin.put(`/properties/${pid}/thumbnail`, png(8, 8));
    const second = await admin.put(`/properties/${pid}/thumbnail`, png(9, 9));
    expect(second.thumbnail).not.toBe(first.thumbnail);

    const { body, headers } = await admin.send('GET', second.thumbnail);
    expect([headers.get('content-type'), body]).toEqual(['image/png', png(9, 9)]);

    await admin.delete(`/properties/${pid}/thumbnail`);
    expect((await admin.get(`/properties/${pid}`)).property.thumbnail).toBeNull();
  });

  test('that is refused leaves the one before', async () => {
    const { pid } = await admin.createHotel('KEEP');
    const { thumbnail } = await admin.put(`/properties/${pid}/thumbnail`, png(8, 8));
    const refusals = [
      [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'), 400, 'not_a_picture'],
      [png(8, 8).subarray(0, 12), 400, 'not_a_picture'],
      [Buffer.alloc(0), 400, 'not_a_picture'],
      [png(5000, 1), 400, 'picture_too_wide'],
      [Buffer.concat([png(8, 8), Buffer.alloc(1024 * 1024)]), 413, 'too_large'],
    ];
    for (const [bytes, status, code] of refusals) {
      expect(await admin.send('PUT', `/properties/${pid}/thumbnail`, bytes)).toMatchObject({
        status,
        body: { code },
      });
    }
    expect(await admin.get(thumbnail)).toEqual(png(8, 8));
  });
});
