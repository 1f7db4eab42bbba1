import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { expect, type ElectronApplication } from '@playwright/test';
import { test } from './support/desktop.ts';
import { createFirstAdmin, expectSignedIn, needKeyring, press } from './support/steps.ts';

const EMAIL = 'ada@example.com';

async function killServerOf(app: ElectronApplication) {
  const processes = await app.evaluate(({ app }) => app.getAppMetrics());
  process.kill(processes.find(({ name }) => name === 'Hotel Posture server').pid, 'SIGKILL');
}

test('from the first screen to scores on the dashboard, and again after a restart', async ({ desktop }) => {
  const first = await desktop.launch();

  await test.step('choose this computer and create the first admin', () =>
    createFirstAdmin(first.page, EMAIL));

  await test.step('add a property, though the server dies while it is being typed', async () => {
    const { app, page } = first;
    await page.getByRole('link', { name: 'Properties' }).click();
    await press(page, 'Add property');
    const form = page.getByRole('dialog');
    await form.getByLabel('Name').fill('Harbour View Hotel');
    await form.getByLabel('Code').fill('HBV');

    // The notice is brief, so it is looked for in every frame.
    const noticed = page.waitForFunction(() => document.body.innerText.includes('is being restarted'));
    await killServerOf(app);
    await noticed;
    await expect(page.getByText('The server is running again.')).toBeVisible();

    await form.getByLabel('Address').fill('1 Example Quay');
    await form.getByLabel('Color').fill('#0a7');
    await press(page, 'Save');
    await expect(page.getByRole('row', { name: /HBV Harbour View Hotel/ })).toBeVisible();
  });

  await needKeyring(first.page);
  await first.app.close();
  const { app, page, system } = await desktop.launch();

  await test.step('still signed in, with nothing lost', async () => {
    await expectSignedIn(page);
    await page.getByRole('link', { name: 'Properties' }).click();
    await expect(page.getByRole('row', { name: /HBV Harbour View Hotel/ })).toBeVisible();
  });

  const exported = path.join(desktop.userData, 'exported.key');
  await test.step('export the secret key', async () => {
    await system.answer('showSaveDialog', { canceled: false, filePath: exported });
    await page.getByRole('link', { name: 'Settings' }).click();
    await press(page, 'Export key');
    await press(page, 'Show in folder');
    await expect.poll(() => system.asked('showItemInFolder')).toEqual([exported]);
    expect((await stat(exported)).mode & 0o777).toBe(0o600);
  });

  await test.step('with no mail server, the app shows the sign-in code', async () => {
    await press(page, 'Sign out');
    await page.getByLabel('E-mail').fill(EMAIL);
    await press(page, 'send code');
    await page.getByLabel('Code').fill(await page.getByText(/^\d{6}$/).innerText());
    await press(page, 'login');
    await expectSignedIn(page);
  });

  await app.close();
  const key = (await readFile(exported, 'utf8')).trim();
  expect(await desktop.filesHolding(key)).toEqual(['exported.key']);
});

test('the demo shows its progress, and lets a manager in with one click', async ({ desktop }) => {
  const { page } = await desktop.launch({ args: ['--demo'] });
  const progress = page.getByRole('progressbar', { name: 'Preparing the demo' });
  await expect(progress).toHaveAttribute('aria-valuenow', /^[1-9]/, { timeout: 150_000 });
  await page.getByRole('button', { name: 'Sign in as a hotel manager' }).click({ timeout: 0 });
  await expectSignedIn(page);
  await expect(page.getByRole('complementary', { name: 'Demo' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Users' })).toBeHidden();
});
