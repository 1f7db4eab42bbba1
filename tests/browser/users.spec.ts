import { readFile } from 'node:fs/promises';
import { encode } from 'iconv-lite';
import { rowsOf, workbook } from '#tests/support/workbook.ts';
import { addUser, expect, test } from './support/fixtures.ts';
import {
  AWKWARD_NAMES,
  buttonOf,
  cellsOf,
  expectAccessible,
  expectAccessibleDialog,
  expectAlert,
  rowOf,
} from './support/screen.ts';
import { closeToast, holdToast, letToastsLeave } from './support/toasts.ts';

test('a user is added, edited, disabled, deleted and restored', async ({ adminPage: page, api }) => {
  await api.createHotel('HBV', { name: 'Harbour View', tags: { Region: 'Iberia' } });
  await api.createHotel('OHA', { name: "O'Hara House" });
  await page.goto('/users/new');
  const form = page.getByRole('dialog');
  const save = buttonOf(form, 'Save');
  const chips = form.getByRole('button', { name: /^Remove / });
  const expectChips = (...names) =>
    expect
      .poll(() => chips.evaluateAll((all) => all.map((chip) => chip.ariaLabel)))
      .toEqual(names.map((name) => `Remove ${name}`));
  const choose = (name) => page.getByRole('option', { name, exact: true }).click();

  await test.step('hotel access is either all or a list', async () => {
    await expectChips('All');
    await form.getByPlaceholder('Choose hotels').click();
    await choose('Harbour View');
    await expectChips('Harbour View');
    await choose('All');
    await expectChips('All');
    await choose('Harbour View');
    await form.getByPlaceholder('Choose hotels').fill('ohara');
    await choose("O'Hara House");
    await expectChips('Harbour View', "O'Hara House");
    await page.keyboard.press('Escape');
    await expect(page.getByRole('listbox')).toBeHidden();
  });

  await test.step('an invalid address is not sent', async () => {
    await form.getByLabel('First name').fill('Nora');
    await form.getByLabel('Email').fill('nora@example');
    await expect(save).toBeDisabled();
    await form.getByLabel('Last name').fill('Quill');
    await save.click();
    await expect(form.getByText('Email is invalid.')).toBeVisible();
    await expectAccessible(page);
    await form.getByLabel('Email').fill('nora@example.com');
  });

  let posts = 0;
  page.on('request', (request) => request.method() === 'POST' && posts++);
  // Both presses come before the page can show the first.
  await save.evaluate((button: HTMLElement) => [button.click(), button.click()]);
  await expect(page.getByText('User created successfully')).toBeVisible();
  expect(posts).toBe(1);
  const row = rowOf(page, 'nora@example.com');
  await expect(row.getByRole('cell')).toContainText(['Nora', 'Quill', 'HBV, OHA', 'MANAGER', 'ENABLED']);

  await test.step('a tag adds hotels', async () => {
    await buttonOf(row, 'Edit').click();
    await form.getByPlaceholder('Add a tag').click();
    await choose('Region: Iberia 1 hotel');
    await page.keyboard.press('Escape');
    await save.click();
    await expect(row).toContainText('Region: Iberia; HBV, OHA');
    await closeToast(page, 'User updated successfully');
  });

  await test.step('an edit needs at least one hotel', async () => {
    await buttonOf(row, 'Edit').click();
    await form.getByRole('radio', { name: 'Admin', exact: true }).check();
    await buttonOf(form, 'Remove Region: Iberia').click();
    await buttonOf(form, 'Remove Harbour View').click();
    await form.getByPlaceholder('Choose hotels').press('Backspace');
    await expect(save).toBeDisabled();
    await form.getByPlaceholder('Choose hotels').click();
    await choose('All');
    await save.click();
    await expect(page.getByText('User updated successfully')).toBeVisible();
    await expect(row.getByRole('cell')).toContainText(['All', 'ADMIN']);
  });

  await buttonOf(row, 'Disable').hover();
  await expect(page.getByRole('tooltip')).toHaveText('Disable');
  await buttonOf(row, 'Disable').click();
  await expect(row).toContainText('DISABLED');
  await expectAccessible(page);
  await buttonOf(row, 'Enable').click();
  await expect(row).toContainText('ENABLED');

  await buttonOf(row, 'Delete').click();
  await holdToast(buttonOf(page, 'Undo'));
  await expect(row).toBeHidden();
  await buttonOf(page, 'Undo').click();
  await letToastsLeave(page);
  await expect(row).toContainText('ADMIN');
  await buttonOf(row, 'Delete').click();
  await expect(row).toBeHidden();
});

test("an edit keeps a colleague's, shows a conflict and asks whose a new address is", async ({
  adminPage: page,
  api,
  server,
}) => {
  const { pid, email } = await addUser(api, { role: 'admin', is_active: false });
  const stored = async () => (await api.get(`/users/${pid}`)).user;
  const row = rowOf(page, email);
  const form = page.getByRole('dialog');
  await page.goto('/users');
  await expect(row).toContainText('ADMIN');
  await api.put(`/users/${pid}`, { role: 'manager' });
  await buttonOf(row, 'Enable').click();
  await expect(row.getByRole('cell')).toContainText(['MANAGER', 'ENABLED']);

  await page.setViewportSize({ width: 1100, height: 600 });
  const scroller = page.getByRole('table', { name: 'Users' }).locator('..');
  expect(await scroller.evaluate((box) => box.scrollWidth - box.clientWidth), 'out of view').toBe(0);

  await buttonOf(row, 'Edit').click();
  await form.getByRole('radio', { name: 'Auditor', exact: true }).check();
  await form.getByLabel('Email').fill(server.adminEmail);
  await page.keyboard.press('Enter');
  await expect(form.getByRole('alert').filter({ hasText: 'already' })).toBeInViewport();
  await form.getByLabel('Email').fill('successor@example.com');
  await form.getByRole('radio', { name: 'Someone else’s' }).check();
  await api.put(`/users/${pid}`, { role: 'analyst', lastname: 'Theirs' });
  // A second Enter or click must not count as the answer to the conflict.
  await buttonOf(form, 'Save').click();
  await expectAlert(form, 'Role is now: Analyst');
  await expect(form.getByRole('alert').filter({ hasText: 'Role is now' })).toBeFocused();
  await page.keyboard.press('Enter');
  const { x, y } = await buttonOf(form, 'Save').boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expectAccessibleDialog(page);
  expect(await stored()).toMatchObject({ role: 'analyst', email });

  const saving = page.waitForRequest((request) => request.method() === 'PUT');
  await buttonOf(form, 'Save').click();
  expect((await saving).postDataJSON()).toEqual({
    role: 'auditor',
    email: 'successor@example.com',
    expected: { role: 'analyst', email },
    unlink_sign_on: true,
  });
  await expect(form).toBeHidden();
  expect(await stored()).toMatchObject({ role: 'auditor', lastname: 'Theirs' });
});

test('a window follows its user’s rights, to the deletion of their own account', async ({
  page,
  api,
  signIn,
}) => {
  const { pid, email } = await signIn(page, { role: 'admin' });
  const refused: string[] = [];
  page.on('response', (answer) => answer.status() === 403 && refused.push(answer.url()));
  await page.goto('/users');
  await expect(rowOf(page, email)).toBeVisible();
  await api.put(`/users/${pid}`, { role: 'manager' });
  await buttonOf(rowOf(page, email), 'Edit').click();
  await expect(page).toHaveURL('/dashboard');
  await expect(page.getByRole('link', { name: 'Users' })).toBeHidden();

  await api.put(`/users/${pid}`, { role: 'admin' });
  await page.goto('/users');
  await buttonOf(rowOf(page, email), 'Delete').click();
  await expect(page.getByText('User deleted successfully')).toBeVisible();
  expect(await buttonOf(page, 'Undo').count()).toBe(0);
  await expect(page).toHaveURL('/sign/in');
  expect(refused.length, 'refusals do not repeat').toBeLessThan(4);
});

test('the details page follows a changed hotel code', async ({ page, api, signIn }) => {
  const { pid } = await api.createHotel('BEFORE');
  for (const [property_rights, code] of [
    ['BEFORE', 'BETWEEN'],
    ['all', 'AFTER'],
  ]) {
    await signIn(page, { property_rights });
    // The code changes between the list of hotels and the call that is made with it.
    await page.route(
      '**/v1/dashboard/details/*',
      async (route) => {
        await api.put(`/properties/${pid}`, { code });
        await route.continue();
      },
      { times: 1 },
    );
    const answer = page.waitForResponse(`**/v1/dashboard/details/${code}*`);
    await page.goto(`/details?propertyId=${pid}`);
    expect((await answer).status()).toBe(200);
  }
});

test('names stay text, and the search is in every column', async ({ adminPage: page, api }) => {
  for (const firstname of AWKWARD_NAMES) await addUser(api, { firstname, lastname: 'Awkward' });
  await page.goto('/users');
  const search = page.getByRole('searchbox', { name: 'Search' });
  for (const name of AWKWARD_NAMES) {
    await search.fill(name);
    await expect(cellsOf(page, 'First name')).toHaveText([name]);
  }
  await search.fill('Awkward');
  await expect(cellsOf(page, 'First name')).toHaveCount(AWKWARD_NAMES.length);
  await search.fill('nobody at all');
  await expect(page.getByText('No users found')).toBeVisible();
});

test('what the server refuses is said in words', async ({ adminPage: page, api }) => {
  const { user: admin } = await api.get('/users/me');
  await page.goto('/users');
  await buttonOf(rowOf(page, admin.email), 'Delete').click();
  await expectAlert(page, 'The last administrator cannot be removed');
  await expect(rowOf(page, admin.email)).toBeVisible();

  await page.goto('/users/edit/9999');
  await expect(page.getByRole('dialog')).toContainText('There is no such user.');
});

test('users are imported from a file, and the audit log shows it to admins only', async ({
  adminPage: page,
  api,
  signIn,
}) => {
  const { code } = await api.createHotel('IMP', { name: AWKWARD_NAMES[0] });
  const file = `Prénom;Nom;E-mail;Hôtels\r\nŁucja;One;ida@example.com;${code}\r\nIvo;Two;ivo@example.com;NOWHERE\r\n`;
  const dialog = page.getByRole('dialog');
  const choose = (buffer: Buffer) =>
    dialog.locator('input[type=file]').setInputFiles({ name: 'users', mimeType: 'text/csv', buffer });
  await page.goto('/users');
  await buttonOf(page, 'Import').click();
  await choose(encode(file, 'windows-1250'));
  await expect(dialog).toContainText('read as Windows-1252. Check that these are spelt right: £ucja.');
  await dialog.getByRole('combobox', { name: 'Encoding' }).click();
  await page.getByRole('option', { name: 'Central European' }).click();
  await expect(dialog).toContainText('spelt right: Łucja.');
  await expect(dialog).toContainText('No hotel has the code “NOWHERE”.');
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Import').click();
  await expect(rowOf(page, 'ida@example.com').getByRole('cell')).toContainText(['Łucja', code]);

  const [exported] = await Promise.all([page.waitForEvent('download'), buttonOf(page, 'Export CSV').click()]);
  await buttonOf(page, 'Import').click();
  await choose(await readFile(await exported.path()));
  await expect(dialog).toContainText(/0 rows are ready to import\.\s*\d+ rows are unchanged/);
  await dialog.getByLabel('Update the users who exist').check();
  await choose(
    workbook({
      Users: rowsOf([
        ['mail', 'accountEnabled'],
        ['ida@example.com', false],
      ]),
    }),
  );
  await expect(rowOf(dialog, 'ida@example.com').getByRole('cell')).toContainText([
    'State',
    'ENABLED',
    'DISABLED',
  ]);
  await buttonOf(dialog, 'Import').click();
  await expect(dialog).toBeHidden();
  await expect(rowOf(page, 'ida@example.com')).toContainText('DISABLED');

  await page.getByRole('link', { name: 'Evidence' }).click();
  await page.getByRole('link', { name: 'Audit log' }).click();
  await expect(rowOf(page, 'Property created').filter({ hasText: AWKWARD_NAMES[0] })).toBeVisible();
  await page.getByPlaceholder('Search the log').fill('ida@example');
  await expect(cellsOf(page, 'What')).toHaveText(['User changed', 'Users imported']);
  await expectAccessible(page);
  await buttonOf(page, 'Show the entry').last().click();
  await expect(dialog).toContainText('ida@example.com (normal: IMP)');
  await expectAccessibleDialog(page);
  await page.keyboard.press('Escape');

  await page.getByLabel('To', { exact: true }).fill('31/12/2020');
  await expect(cellsOf(page, 'What')).toHaveCount(0);

  await signIn(page);
  await page.goto('/audit');
  await expect(page.getByText('You are not authorized to access this page')).toBeVisible();
});
