import { DateTime } from 'luxon';
import { expect, test } from './support/fixtures.ts';
import { buttonOf, expectAccessible, expectAccessibleDialog, rowOf } from './support/screen.ts';

const GROUP_ZONE = 'Pacific/Chatham';
test.use({ serverEnv: { POSTURE_TIME_ZONE: GROUP_ZONE } });

test('a normal user renames themselves, and makes and revokes a token', async ({
  page,
  signIn,
  server,
  api,
}) => {
  await api.createHotel('HBV');
  const user = await signIn(page, { property_rights: 'HBV' });
  await page.goto('/account');
  await expect(page.getByRole('definition')).toHaveText([user.email, /^Manager/, 'HBV', 'No end']);

  await page.getByLabel('First name').fill('Zoé');
  await page.getByLabel('Last name').fill("O'Hara");
  await buttonOf(page, 'Save').click();
  await expect(page.getByRole('link', { name: 'Account' })).toHaveText('ZO');

  await expect(page.getByText('No API tokens')).toBeVisible();
  await buttonOf(page, 'New token').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('<img onerror> export');
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Create').click();
  const token = await dialog.getByRole('textbox', { name: 'Token', exact: true }).inputValue();
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Done').click();
  await expect(buttonOf(page, 'New token')).toBeFocused();

  const row = rowOf(page, '<img onerror> export');
  await expect(row).toContainText('Read-only');
  expect(await page.content()).not.toContain(token);
  await expectAccessible(page);
  const script = server.clientWith(token);
  expect((await script.get('/users/me')).user.firstname).toBe('Zoé');
  const { expires_at } = (await script.get('/account/tokens')).tokens.find(({ is_current }) => is_current);
  await expect(row).toContainText(
    DateTime.fromISO(expires_at, { zone: GROUP_ZONE }).toFormat('dd/MM/yyyy HH:mm:ss'),
  );
  await expect(script.patch('/users/me', { firstname: 'Script' })).rejects.toThrow('403');

  await buttonOf(row, 'Revoke').click();
  await buttonOf(dialog, 'Revoke').click();
  await expect(row).toBeHidden();
  await expect(script.get('/users/me')).rejects.toThrow('401');
});

test('an admin disconnects another device', async ({ page, signIn, server }) => {
  const user = await signIn(page, { is_admin: true });
  const otherDevice = server.clientWith(await server.signIn(user.email));
  await page.goto('/account');
  const devices = page.getByRole('table', { name: 'Devices signed in' });
  await expect(devices.getByText('This device')).toBeVisible();

  await buttonOf(devices, 'Disconnect').click();
  await expect(buttonOf(devices, 'Disconnect')).toBeHidden();
  await expect(otherDevice.get('/users/me')).rejects.toThrow('401');
  await expect(devices.getByText('This device')).toBeVisible();
});

test('a server that announces nothing leaves only the profile to read', async ({ adminPage: page }) => {
  await page.route('**/v1/meta', (route) => route.fulfill({ status: 401 }));
  await page.goto('/account');
  await expect(page.getByRole('heading')).toHaveText(['Account', 'Profile']);
  await expect(page.getByRole('textbox')).toHaveCount(0);
});
