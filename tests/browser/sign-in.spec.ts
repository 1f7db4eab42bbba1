import { startIdentityProvider } from '#tests/support/identity-provider.ts';
import { addUser, expect, test as base } from './support/fixtures.ts';
import { accessibilityFaults, buttonOf, expectAccessible, expectAlert } from './support/screen.ts';

const test = base.extend<object, { provider: Awaited<ReturnType<typeof startIdentityProvider>> }>({
  provider: [
    async ({}, use) => {
      const provider = await startIdentityProvider();
      await use(provider);
      provider.stop();
    },
    { scope: 'worker' },
  ],
  serverEnv: ({ provider }, use) =>
    use({
      ...provider.env,
      POSTURE_SESSION_IDLE_MINUTES: '5',
      POSTURE_SUPPORT_EMAIL: 'help@example.com',
      POSTURE_REVEAL_UNKNOWN_ACCOUNTS: 'true',
    }),
});

test('a user signs in by code, and no script sees the token', async ({ page, server, api, context }) => {
  const { email } = await addUser(api);
  const [emailField, codeField] = [page.getByLabel('E-mail'), page.getByLabel('Code')];
  await page.goto('/account?from=mail');
  await expect(page).toHaveURL('/sign/in');
  await expect(page.getByRole('link', { name: 'help@example.com' })).toHaveAttribute(
    'href',
    'mailto:help@example.com',
  );
  await expect(buttonOf(page, 'send code')).toBeDisabled();

  for (const [typed, message] of [
    ['sam@example', 'Email is invalid.'],
    ['stranger@example.com', 'This account does not exist.'],
  ]) {
    await emailField.fill(typed);
    await emailField.press('Enter');
    await expect(page.getByRole('alert')).toHaveText(message);
    await expect(codeField).toBeHidden();
  }

  await emailField.fill(email);
  const code = await server.codeAfter(email, () => buttonOf(page, 'send code').click());
  await expect(codeField).toBeFocused();
  await expect(buttonOf(page, 'login')).toBeDisabled();
  await codeField.fill('wrong');
  await buttonOf(page, 'login').click();
  await expect(page.getByRole('alert')).toHaveText('Code is not correct or expired');
  await expectAccessible(page);

  await codeField.fill(code);
  const verified = page.waitForResponse('/v1/sign/verify');
  await buttonOf(page, 'login').click();
  expect(await (await verified).json()).toEqual({ success: true });
  await expect(page).toHaveURL('/account?from=mail');
  expect(await context.cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Strict' }]);

  await page.goto('/sign/in');
  await expect(page).toHaveURL('/dashboard');
});

test('single sign-on lets in a known user, and tells a stranger why not', async ({
  page,
  server,
  context,
  provider,
}) => {
  provider.register(server.url);
  provider.next = { sub: 'stranger', email: 'stranger@example.com', email_verified: true };
  await page.goto('/leaderboard');
  await buttonOf(page, 'Single sign-on (SSO)').click();
  await expectAlert(page, 'no enabled account');
  await page.getByText('Français').click();
  await expectAlert(page, 'Une erreur est survenue lors de la connexion SSO.');

  await context.clearCookies();
  provider.next = { sub: 'ada', email: server.adminEmail, email_verified: true };
  await buttonOf(page, 'Authentification unique (SSO)').click();
  await expect(page).toHaveURL('/leaderboard');

  await test.step('for the desktop app, the browser names the account and waits for a click', async () => {
    const { url } = await server.nobody.post('/sign/sso', { state: 'desktop', challenge: 'c'.repeat(43) });
    await page.goto(url);
    await expect(page.getByRole('main')).toContainText(server.adminEmail);
    await expect(page.getByRole('link')).toHaveAttribute('href', /^com\.hotelposture\.app:/);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page, colorScheme)).toEqual([]);
    }
  });
});

test('an idle page is covered, and what was typed comes back to its user alone', async ({
  page,
  context,
  server,
  api,
  provider,
  signIn,
}) => {
  const { email } = await signIn(page);
  const cover = page.getByRole('heading', { name: 'Your session has ended' });
  const typed = page.getByRole('dialog').getByLabel('Name');
  async function enterCode(email: string) {
    await page.getByRole('textbox', { name: 'E-mail' }).fill(email);
    const code = await server.codeAfter(email, () => buttonOf(page, 'send code').click());
    await page.getByRole('textbox', { name: 'Code' }).fill(code);
    await page.keyboard.press('Enter');
  }
  let isReachable = true;
  await page.route('**/v1/account/session', (route) => (isReachable ? route.continue() : route.abort()));
  await page.clock.install();
  await Promise.all([page.waitForResponse('/v1/account/session'), page.goto('/account')]);
  await Promise.all([
    page.waitForResponse('/v1/account/session/activity'),
    buttonOf(page, 'New token').click(),
  ]);

  await test.step('typing is activity, and without any the page locks by itself', async () => {
    await page.clock.fastForward('00:30');
    const [report] = await Promise.all([
      page.waitForResponse('/v1/account/session/activity'),
      typed.fill('Half a th'),
    ]);
    await report.finished();
    isReachable = false;
    await page.clock.fastForward('04:00');
    await expectAlert(page, 'locks within a minute');
    await page.clock.fastForward('01:00');
    await expect(cover).toBeVisible();
    // The server's clock has not moved, so its part is played here.
    await context.clearCookies();
    isReachable = true;

    await expect(page).toHaveTitle(/^Your session has ended/);
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(/Half a th|Sample|token/);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await expect(page.getByRole('radio', { name: 'English' })).toBeFocused();
    await expectAccessible(page);

    await enterCode(email);
    await expect(typed).toHaveValue('Half a th');
    await expect(typed).toBeFocused();
  });

  await test.step('a refused save locks it too, and single sign-on runs in another tab', async () => {
    await context.clearCookies();
    await page.keyboard.press('Enter');
    provider.register(server.url);
    provider.next = { sub: email, email, email_verified: true };
    const [aside] = await Promise.all([
      context.waitForEvent('page'),
      page.getByRole('link', { name: 'Single sign-on (SSO)' }).click(),
    ]);
    await expect(aside.getByRole('heading')).toHaveText('You are signed in');
    await aside.close();
    await page.mouse.move(5, 5);
    await page.clock.fastForward('00:05');
    await expect(typed).toHaveValue('Half a th');
  });

  await test.step('someone else starts afresh', async () => {
    const other = await addUser(api);
    await context.clearCookies();
    await page.keyboard.press('Enter');
    await enterCode(other.email);
    await expect(page).toHaveURL('/dashboard');
    await expect(page.getByRole('link', { name: 'Account' })).toBeVisible();
    expect(await page.content()).not.toContain(email);
  });
});

test('only the ways in that the server announces are offered', async ({ page, server }) => {
  const meta = await server.nobody.get('/meta');
  let features: string[] = [];
  await page.route('**/v1/meta', (route) => route.fulfill({ json: { ...meta, features } }));
  await page.goto('/sign/in');
  await expect(page.getByRole('link', { name: 'help@example.com' })).toBeVisible();
  await expect(buttonOf(page, 'Single sign-on (SSO)')).toBeHidden();

  features = ['sso', 'sso-only'];
  await page.reload();
  await expect(buttonOf(page, 'Single sign-on (SSO)')).toBeVisible();
  await expect(page.getByLabel('E-mail')).toBeHidden();
});

test('the settings keep the language and theme, and offer nothing that needs a desktop', async ({
  page,
  signIn,
  api,
}) => {
  const { pid } = await signIn(page);
  await page.goto('/settings');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Appearance', 'Server']);
  await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);
  await expectAccessible(page);

  await page.getByText('Dark').click();
  await page.getByText('Français').click();
  await expect.poll(async () => (await api.get(`/users/${pid}`)).user.language).toBe('fr');
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Paramètres');
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
});
