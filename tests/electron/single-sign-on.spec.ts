import { expect } from '@playwright/test';
import { startOwnServer } from '#tests/browser/support/once-per-run.ts';
import { expectAlert } from '#tests/browser/support/screen.ts';
import { browse, startIdentityProvider } from '#tests/support/identity-provider.ts';
import { test } from './support/desktop.ts';
import { connectTo, expectSignedIn, hostState, press } from './support/steps.ts';

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let server: Awaited<ReturnType<typeof startOwnServer>>;

test.beforeAll(async () => {
  provider = await startIdentityProvider();
  server = await startOwnServer(provider.env);
  provider.register(server.url);
  provider.next = { sub: 'ada', email: server.adminEmail, email_verified: true };
});

test.afterAll(async () => {
  provider.stop();
  await server.stop();
});

function withState(link: string, state: string | null) {
  const url = new URL(link);
  url.searchParams.set('state', state ?? '');
  return url.href;
}

test('a second process carries the link, and only the awaited one signs in', async ({ desktop }) => {
  const { app, page, system } = await desktop.launch();
  await connectTo(page, server.url);
  const sessions = async () =>
    (await server.admin.get('/account/tokens')).tokens.filter(({ kind }) => kind === 'session');

  async function signOnInBrowser() {
    await press(page, 'Single sign-on (SSO)');
    await expect(page.getByText('Continue in your browser')).toBeVisible();
    return (await browse((await system.asked('openExternal')).at(-1))).link;
  }

  async function expectRefused(link: string, cause: string) {
    await desktop.startSecond(link);
    await expectAlert(page, 'An error occurred during SSO sign-in.');
    await expectAlert(page, cause);
    expect((await hostState(page)).signedIn).toBe(false);
  }

  await test.step('a good link that this app did not ask for', async () => {
    const { url } = await server.nobody.post('/sign/sso', { state: 'theirs', challenge: 'c'.repeat(43) });
    await expectRefused((await browse(url)).link, 'not waiting for this link');
  });

  const link = await signOnInBrowser();
  await test.step('a wrong state, which leaves the sign-on pending', async () => {
    await expectRefused(withState(link, 'wrong'), 'not waiting for this link');
  });

  expect(await desktop.startSecond(link)).toBe(0);
  await expectSignedIn(page);
  expect(app.windows()).toHaveLength(1);
  expect(await sessions()).toMatchObject([{ name: expect.stringContaining('Hotel Posture') }]);

  await test.step('losing the server is said, costs nothing that was typed, and passes', async () => {
    await page.getByRole('link', { name: 'Users', exact: true }).click();
    await press(page, 'Add user');
    const form = page.getByRole('dialog');
    await form.getByLabel('First name').fill('Grace');
    await form.getByLabel('Last name').fill('Example');
    await form.getByLabel('Email').fill('grace@example.com');
    await expect(form.getByText('Hotel access', { exact: true })).toBeVisible();
    await server.whileDown(async () => {
      await press(page, 'Save');
      await expectAlert(form, `${server.url} cannot be reached`);
    });
    await press(page, 'Save');
    await expect(page.getByRole('row', { name: /Grace.*grace@example.com/ })).toBeVisible();
  });

  await press(page, 'Sign out');
  await expect.poll(sessions).toEqual([]);

  await test.step('a replayed code, even with the state that is awaited', async () => {
    const awaited = new URL(await signOnInBrowser()).searchParams.get('state');
    await expectRefused(withState(link, awaited), 'already used');
  });
});
