import { readFile } from 'node:fs/promises';
import { addUser, expect, test } from './support/fixtures.ts';
import { AWKWARD_NAMES, buttonOf, cellsOf, expectAccessible, expectAlert, rowOf } from './support/screen.ts';

test('a property is added, edited and deleted', async ({ adminPage: page, api }) => {
  await page.goto('/properties');
  await expect(page.getByText('No properties found')).toBeVisible();
  const form = page.getByRole('dialog');
  const save = buttonOf(form, 'Save');

  await test.step('the form holds back what is incomplete', async () => {
    await buttonOf(page, 'Add property').click();
    await expect(page).toHaveURL('/properties/new');
    await expect(form.getByLabel('Name')).toBeFocused();
    await form.getByLabel('Name').fill('Harbour View');
    await form.getByLabel('Code').fill('All');
    await expect(form.getByText('“All” cannot be a code')).toBeVisible();
    await form.getByLabel('Code').fill('HBV');
    await form.getByLabel('Address').fill('   ');
    await expect(save).toBeDisabled();
    await form.getByLabel('Address').fill('1 Example Quay');
    for (const [color, message] of [
      ['teal', 'Color must begin with #.'],
      ['#teal', 'Color must be a hex color'],
    ]) {
      await form.getByLabel('Color').fill(color);
      await expect(form.getByText(message)).toBeVisible();
      await expect(save).toBeDisabled();
    }
    await expectAccessible(page);
    await form.getByLabel('Color').fill('#0a7');
  });

  await test.step('only a real, small picture is taken', async () => {
    const choose = (buffer) =>
      form.getByLabel('Thumbnail').setInputFiles({ name: 'front.png', mimeType: 'image/png', buffer });
    await choose(Buffer.from('not a picture'));
    await expect(form.getByText('front.png is not a PNG, JPEG or WebP picture.')).toBeVisible();
    await choose(Buffer.alloc(2 ** 20 + 1));
    await expect(form.getByText('front.png is larger than 1 MiB.')).toBeVisible();
    await choose(await page.screenshot({ clip: { x: 0, y: 0, width: 48, height: 48 } }));
    await expect(buttonOf(form, 'Remove the picture')).toBeVisible();
  });

  await test.step('it takes a status and tags', async () => {
    await form.getByRole('radio', { name: 'Closed for the season' }).check();
    await form.getByLabel('Expected machines').fill('40');
    await buttonOf(form, 'Add a tag').click();
    await page.keyboard.type('Region:');
    await expect(form.getByText('cannot hold a colon')).toBeVisible();
    await expect(save).toBeDisabled();
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Tab');
    await page.keyboard.type('Iberia');
  });

  await save.click();
  await expect(page.getByText('Property created successfully')).toBeVisible();
  await expect(buttonOf(page, 'Add property')).toBeFocused();
  const row = rowOf(page, 'HBV');
  await expect(row.getByRole('cell')).toHaveText([
    '',
    /\d+/,
    'HBV',
    'Harbour View',
    '#0a7',
    '1 Example Quay',
    '0',
    'Yes',
    'Iberia',
    'Closed',
    '',
  ]);
  await expect(row.locator('img')).toHaveJSProperty('naturalWidth', 48);
  await expectAccessible(page);

  await test.step('a refused edit says why, and keeps what was typed', async () => {
    await api.createHotel('TAKEN');
    await buttonOf(row, 'Edit').click();
    await expect(page).toHaveURL(/\/properties\/edit\/\d+$/);
    await page.reload();
    await form.getByLabel('Name', { exact: true }).fill('Harbour Lights');
    await form.getByLabel('Code').fill('taken');
    await save.click();
    await expectAlert(form, 'Another hotel already has the code');
    await form.getByLabel('Code').fill('HBV');
    await form.getByRole('switch', { name: 'Visible' }).uncheck();
    await buttonOf(form, 'Remove the picture').click();
    await save.click();
    await expect(row.getByRole('cell')).toContainText(['Harbour Lights', 'No']);
    await expect(row.locator('img')).toHaveAttribute('src', /icon/);
  });

  await test.step('the ticked hotels are tagged, and the export imports back unchanged', async () => {
    await page.getByLabel('Tick Harbour Lights').check();
    await buttonOf(page, 'Tag (1)').click();
    await form.getByRole('combobox', { name: 'Name' }).fill('Brand');
    await form.getByRole('combobox', { name: 'Value' }).fill('Sea; Sun: Sand');
    await buttonOf(form, 'Apply').click();
    await expect(cellsOf(page, 'Tags')).toHaveText([/Sea; Sun: Sand\s*Iberia/, '–']);

    const [file] = await Promise.all([page.waitForEvent('download'), buttonOf(page, 'Export CSV').click()]);
    const exported = await readFile(await file.path());
    expect(exported.toString()).toContain('Brand: Sea; Sun: Sand; Region: Iberia,Closed,40');
    const answer = await api.post('/properties/import?update=true', exported);
    expect(answer).toMatchObject({ imported: 0, unchanged: 2, notes: { length: 2 } });
  });

  await test.step('deleting asks first, and offers a sale', async () => {
    await buttonOf(row, 'Delete').click();
    await expect(form).toContainText(
      'Are you sure you want to delete Harbour Lights ? This action cannot be undone and will delete all the data associated with this site.',
    );
    await buttonOf(form, 'Mark as sold').click();
    await expect(row).toContainText('Sold');
    const [{ code }] = (await api.get('/properties?search=Lights')).properties;
    const { email } = await addUser(api, { property_rights: code });
    await buttonOf(row, 'Delete').click();
    await expect(form.getByRole('note')).toContainText(['1 user has no other hotel']);
    await expect(form.getByRole('listitem')).toHaveText([`Sam Sample (${email})`]);
    await buttonOf(form, 'Delete').click();
    await expect(page.getByText('Property deleted successfully')).toBeVisible();
    await expect(cellsOf(page, 'Code')).toHaveText(['TAKEN']);
  });
});

test.describe('a picture that is still being read', () => {
  const choose = (page, name, buffer) =>
    page.getByLabel('Thumbnail').setInputFiles({ name, mimeType: 'image/png', buffer });
  const square = (page, side) => page.screenshot({ clip: { x: 0, y: 0, width: side, height: side } });

  /** Fills in a new property. Reading `slow.png` waits until the function that this returns is called. */
  async function fillWithHeldRead(page, code) {
    await page.goto('/properties/new');
    for (const field of ['Name', 'Code', 'Address'])
      await page.getByRole('dialog').getByLabel(field).fill(code);
    const gate = await page.evaluateHandle(() => {
      const gate = Promise.withResolvers();
      const decode = createImageBitmap;
      window.createImageBitmap = async (file) => {
        if (file.name === 'slow.png') await gate.promise;
        return decode(file);
      };
      return gate;
    });
    return () => gate.evaluate(({ resolve }) => resolve());
  }

  test('is waited for by Save', async ({ adminPage: page }) => {
    const finishRead = await fillWithHeldRead(page, 'HELD');
    await choose(page, 'slow.png', await square(page, 48));
    await buttonOf(page, 'Save').click();
    await finishRead();
    await expect(rowOf(page, 'HELD').locator('img')).toHaveJSProperty('naturalWidth', 48);
  });

  test('stops the save if it proves unreadable', async ({ adminPage: page, api }) => {
    const finishRead = await fillWithHeldRead(page, 'BROKEN');
    await choose(page, 'slow.png', Buffer.from('not a picture'));
    await buttonOf(page, 'Save').click();
    await finishRead();
    await expect(page.getByText('slow.png is not a PNG, JPEG or WebP picture.').first()).toBeVisible();
    await expect(buttonOf(page, 'Save')).toBeEnabled();
    expect((await api.get('/properties')).properties.map(({ code }) => code)).not.toContain('BROKEN');

    await buttonOf(page, 'Save').click();
    await expect(rowOf(page, 'BROKEN').locator('img')).toHaveAttribute('src', /icon/);
  });
});

test.describe('a long list', () => {
  const seeded = new WeakSet();
  test.beforeEach(async ({ api }) => {
    if (seeded.has(api)) return;
    seeded.add(api);
    for (const [n, name] of [...AWKWARD_NAMES, 'Hôtel de l’Île'].entries())
      await api.createHotel(`A${n}`, { name });
    for (let n = 100; n < 200; n++) await api.createHotel(`N${n}`, { name: `Inn ${n}` });
  });

  for (const where of ['on the server', 'in the page when the server announces no paging']) {
    test(`is searched, sorted and paged ${where}`, async ({ adminPage: page, api }) => {
      const total = (await api.get('/properties')).properties.length;
      const isPlain = where !== 'on the server';
      if (isPlain) await page.route('**/v1/meta', (route) => route.fulfill({ status: 404 }));
      const queries = [];
      page.on('request', (request) => queries.push(new URL(request.url()).search));

      await page.goto('/properties');
      const names = cellsOf(page, 'Name');
      await expect(page.getByText(`100 PROPERTIES OF ${total}`)).toBeVisible();
      await buttonOf(page, 'Load more').click();
      await expect(names).toHaveCount(total);
      await expect(buttonOf(page, 'Load more')).toBeDisabled();

      const search = page.getByRole('searchbox', { name: 'Search' });
      for (const [typed, found] of [
        ...AWKWARD_NAMES.map((name) => [name, name]),
        ["HOTEL DE L'ILE", 'Hôtel de l’Île'],
        ['%', '100%_'],
        ['n142', 'Inn 142'],
      ]) {
        await search.fill(typed);
        await expect(names).toHaveText([found]);
      }
      await expect(buttonOf(page, 'Load more')).toBeHidden();

      await search.fill('inn');
      await buttonOf(page, 'Search').click();
      await buttonOf(page, 'Name').click();
      await buttonOf(page, 'Name').click();
      await expect(names.first()).toHaveText('Inn 199');
      await search.fill('nowhere');
      await expect(page.getByText('Nothing matches “nowhere”')).toBeVisible();
      expect(queries.some((query) => query.includes('limit='))).toBe(!isPlain);
    });
  }
});

test('a failed load is an error, and a failed reload marks the rows as old', async ({
  adminPage: page,
  api,
}) => {
  await api.createHotel('SHORT', { name: 'A Short Stay' });
  const breakList = () =>
    page.route('**/v1/properties?*', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  await breakList();
  await page.goto('/properties');
  await expectAlert(page, 'The server gave an unexpected answer (HTTP 502).');
  await expect(page.getByText('No properties found')).toBeHidden();

  await page.unrouteAll();
  await buttonOf(page, 'Retry').click();
  await page.getByRole('searchbox').fill('short stay');
  await expect(cellsOf(page, 'Name')).toHaveText(['A Short Stay']);
  await breakList();
  await buttonOf(page, 'Edit').click();
  await buttonOf(page, 'Save').click();
  const staleness = /Shown as of \d\d\/\d\d\/\d{4} \d\d:\d\d:\d\d, because/;
  await expect(page.getByRole('note').filter({ hasText: staleness })).toBeVisible();
  await expect(cellsOf(page, 'Name')).toHaveText(['A Short Stay']);
});
