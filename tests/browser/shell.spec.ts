import { gzipSync } from 'node:zlib';
import { demoTest, expect, test } from './support/fixtures.ts';
import { expectAccessible, expectAlert } from './support/screen.ts';
import { holdToast } from './support/toasts.ts';

const sidebarOf = (page) => page.getByRole('navigation', { name: 'Main' });
const entriesOf = (page) =>
  sidebarOf(page)
    .getByRole('link')
    .evaluateAll((links) => links.map((link) => link.ariaLabel));

test('an admin has every entry in a 65 px sidebar, and the current one is marked', async ({
  adminPage: page,
}) => {
  await page.goto('/');
  await expect(page).toHaveURL('/dashboard');
  const current = sidebarOf(page).locator('[aria-current]');
  await expect(current).toHaveAccessibleName('Dashboard');
  expect((await sidebarOf(page).boundingBox())?.width).toBe(65);
  expect(await entriesOf(page)).toEqual([
    'Dashboard',
    'Hotels',
    'Findings',
    'Work',
    'Properties',
    'Users',
    'API',
    'Quests',
    'Evidence',
    'Calendar',
    'Settings',
    'Account: AA',
  ]);

  await page.setViewportSize({ width: 1100, height: 700 });
  await expect(sidebarOf(page).getByRole('link', { name: 'Findings' })).toHaveText('Findings');
  await expect(sidebarOf(page).getByRole('button', { name: 'Sign out' })).toBeInViewport({ ratio: 1 });

  await sidebarOf(page).getByRole('link', { name: 'Quests' }).click();
  await expect(current).toHaveAccessibleName('Quests');
  await page.goto('/leaderboard');
  await expect(current).toHaveAccessibleName('Dashboard');

  await page.goto('/no/such/page');
  await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible();
  await expect(page).toHaveTitle('Page not found · Hotel Posture');
  await expect(page.getByRole('complementary', { name: 'Demo' })).toBeHidden();
  await expectAccessible(page);
});

test('a normal user is turned away from the admin screens, and can sign out', async ({ page, signIn }) => {
  await signIn(page, { firstname: 'élodie', lastname: 'Marchand' });
  const refusal = page.getByRole('alert').filter({ hasText: 'You are not authorized to access this page' });
  for (const path of ['/properties', '/users/edit/1']) {
    await page.goto(path);
    await holdToast(refusal);
    await expect(page).toHaveURL('/dashboard');
  }
  await refusal.getByRole('button', { name: 'CLOSE' }).click();
  await expect(refusal).toBeHidden();

  expect(await entriesOf(page)).toEqual([
    'Dashboard',
    'Hotels',
    'Findings',
    'Work',
    'Calendar',
    'Settings',
    'Account: ÉM',
  ]);
  await expect(sidebarOf(page).getByRole('link', { name: 'Account' })).toHaveText('ÉM');
  await page.clock.install();
  await page.goto('/users');
  await expect(refusal).toBeVisible();
  // Left alone, a toast goes by itself.
  await page.mouse.move(0, 0);
  await page.clock.runFor(7000);
  await expect(refusal).toBeHidden();

  await page.goto('/quests');
  await expect(sidebarOf(page).locator('[aria-current]')).toHaveAccessibleName('Dashboard');

  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign/in');
  await page.goto('/account');
  await expect(page).toHaveURL('/sign/in');
});

test('a user who is disabled meanwhile lands on the sign-in screen', async ({ page, signIn, api }) => {
  const user = await signIn(page);
  // Not before they save, or one of the sidebar's calls could end the session first.
  await page.route('**/v1/users/me', async (call) => {
    if (call.request().method() === 'PATCH') await api.put(`/users/${user.pid}`, { is_active: false });
    await call.continue();
  });
  await page.goto('/account');
  await page.getByLabel('First name').fill('Too late');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page).toHaveURL('/sign/in');
});

test("the screens speak the user's language, and fit a phone", async ({ page, signIn }) => {
  await signIn(page, { is_admin: true, language: 'fr' });
  await page.setViewportSize({ width: 360, height: 720 });
  await page.goto('/users');
  await expect(page.getByRole('heading', { name: 'Utilisateurs' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'fr');
  await expect(page.getByRole('button', { name: 'Se déconnecter' })).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('button', { name: 'Ajouter un utilisateur' })).toBeInViewport({ ratio: 1 });
});

test('a server that cannot be reached at the start does not sign anyone out', async ({ adminPage: page }) => {
  await page.route('**/v1/meta', (route) => route.abort());
  await page.goto('/account');
  await expectAlert(page, 'This could not be loaded');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect(page.getByRole('heading', { name: 'Account' })).toBeVisible();
});

test('a screen that breaks gives way to the error screen', async ({ adminPage: page, pageFaults }) => {
  await page.route('**/assets/account-page-*.js', (route) => route.abort());
  await page.goto('/account');
  await expect(page.getByRole('heading', { name: 'Unexpected Application Error' })).toBeVisible();
  await expectAccessible(page);
  pageFaults.allow(/account-page/);

  await page.unrouteAll();
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(page.getByRole('heading', { name: 'Account' })).toBeVisible();
});

test('the first screen needs under 350 kB of gzipped JavaScript', async ({ page }) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto('/');
  await expect(page.getByRole('textbox')).toBeVisible();

  const sizes = (await Promise.all(scripts)).map((script) => gzipSync(script).length);
  expect(sizes).not.toEqual([]);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(350_000);
});

demoTest('the demo is labelled, signed in or not', async ({ managerPage: page }) => {
  const label = page.getByRole('complementary', { name: 'Demo' });
  await page.goto('/account');
  await expect(label).toContainText('invented');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign/in');
  await expect(label).toBeInViewport();
});
