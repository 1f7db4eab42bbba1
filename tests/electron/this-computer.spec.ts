import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, type ElectronApplication, type Page } from '@playwright/test';
import { textOf } from '#tests/support/pdf.ts';
import { expectPrivate } from '#tests/support/private-file.ts';
import { EXAMPLE_A, EXAMPLE_SITE, startExampleA } from '#tests/support/sentinelone.ts';
import { test } from './support/desktop.ts';
import {
  briefNotice,
  closeWindow,
  createFirstAdmin,
  expectSignedIn,
  expectWindowShown,
  goTo,
  needKeyring,
  press,
  signInWithShownCode,
  turnOn,
} from './support/steps.ts';

const EMAIL = 'ada@example.com';
/** In scripts whose fonts the report must find inside the packed app. */
const ADDRESS = '1 Example Quay 港 みなと 항구 ท่าเรือ ميناء';
const PICTURE = path.join(import.meta.dirname, '../../resources/icons/icon.png');

// They are long and come last, so a worker that is free takes one.
test.describe.configure({ mode: 'parallel' });

let vendor: Awaited<ReturnType<typeof startExampleA>>;
test.beforeAll(async () => void (vendor = await startExampleA()));
test.afterAll(() => vendor.stop());

async function choose(page: Page, select: string, option: string) {
  await page.getByRole('combobox', { name: select }).click();
  await page.getByRole('option', { name: option }).click();
}

async function expectScoresOnDashboard(page: Page) {
  await goTo(page, 'Dashboard');
  await choose(page, 'Property', 'HARBOUR VIEW HOTEL');
  for (const [axis, score] of Object.entries(EXAMPLE_A)) {
    const card = page.getByRole('region', { name: new RegExp(`^${axis}$`, 'i') });
    await expect(card.getByText(`${Math.round(score)}%`, { exact: true })).toBeVisible();
  }
}

/** Gives a way to end the server that the app starts next, with the events of a full heap. */
async function watchServerOf(app: ElectronApplication) {
  await app.evaluate(({ utilityProcess }) => {
    const fork = utilityProcess.fork.bind(utilityProcess);
    utilityProcess.fork = (...args) => (globalThis.server = fork(...args));
  });
  return () =>
    app.evaluate(() => {
      globalThis.server.emit('error', 'FatalError', 'Reached heap limit', '{}');
      process.kill(globalThis.server.pid, 'SIGKILL');
    });
}

test('from the first screen to scores on the dashboard, and again after a restart', async ({ desktop }) => {
  const first = await desktop.launch();
  const crashServer = await watchServerOf(first.app);

  await test.step('choose this computer and create the first admin', () =>
    createFirstAdmin(first.page, EMAIL));

  await test.step('add a property, though the server dies while it is being typed', async () => {
    const { page } = first;
    await goTo(page, 'Properties');
    await press(page, 'Add property');
    const form = page.getByRole('dialog');
    await form.getByLabel('Name').fill('Harbour View Hotel');
    await form.getByLabel('Code').fill('HBV');

    const noticed = briefNotice(page, 'is being restarted');
    await crashServer();
    await noticed;
    await expect(page.getByText('The server is running again.')).toBeVisible();

    await form.getByLabel('Address').fill(ADDRESS);
    await form.getByLabel('Color').fill('#0a7');
    await form.getByLabel('Thumbnail').setInputFiles(PICTURE);
    await press(page, 'Save');
    const row = page.getByRole('row', { name: /HBV Harbour View Hotel/ });
    await expect(row.locator('img')).toHaveJSProperty('naturalWidth', 512);
  });

  await test.step("enter SentinelOne's address and token, test them and sync", async () => {
    const { page } = first;
    await goTo(page, 'API');
    await page.getByLabel('Base URI').fill(vendor.settings.baseUri);
    await press(page, 'Edit');
    await page.getByLabel('API key', { exact: true }).fill(vendor.settings.apiKey);
    for (const [button, outcome] of [
      ['Test', 'Connection successful'],
      ['Save', 'Save successful'],
      ['Sync now', /^Synced$/],
    ]) {
      await press(page, button);
      await expect(page.getByText(outcome)).toBeVisible();
    }
  });

  await test.step("link the site, and read the hotel's scores", async () => {
    const { page } = first;
    await goTo(page, 'SITES');
    await choose(page, `Link to: ${EXAMPLE_SITE}`, 'Harbour View Hotel');
    await expect(page.getByText('Link to updated successfully')).toBeVisible();
    await expectScoresOnDashboard(page);
  });

  await test.step("save the hotel's report", async () => {
    const report = path.join(desktop.userData, 'report.pdf');
    await first.system.answer('showSaveDialog', { canceled: false, filePath: report });
    await press(first.page, 'Download');
    const saved = first.page.getByRole('status').filter({ hasText: 'report.pdf' });
    await expect(saved.getByRole('button', { name: 'Open' })).toBeVisible();
    expect(await textOf(await readFile(report))).toContain(ADDRESS);
  });

  await needKeyring(first.page);
  const locks = async () =>
    (await readdir(path.join(desktop.userData, 'data'))).filter((name) => name.startsWith('lock.'));
  await test.step('the end of a Windows session closes the database, even in the tray', async () => {
    await goTo(first.page, 'Settings');
    await turnOn(first.page, 'Stay in the tray');
    expect(await locks()).toHaveLength(1);
    const closed = first.app.waitForEvent('close', { timeout: 0 });
    await first.app.evaluate(({ BrowserWindow }) => {
      setImmediate(() => BrowserWindow.getAllWindows()[0].emit('session-end'));
    });
    await closed;
    expect(await locks()).toEqual([]);
  });
  const env = { XDG_CONFIG_HOME: desktop.userData };
  const { app, page, system } = await desktop.launch({ args: ['--hidden'], env });

  await test.step('a start at login runs the server with no window', async () => {
    await expectSignedIn(page);
    await expectWindowShown(app, false);
    await desktop.startSecond();
    await expectWindowShown(app, true);
  });

  await test.step('still signed in, with nothing lost', async () => {
    await expectScoresOnDashboard(page);
    await goTo(page, 'API');
    await press(page, 'Test');
    await expect(page.getByText('Connection successful')).toBeVisible();
  });

  const exported = path.join(desktop.userData, 'exported.key');
  await test.step('export the secret key', async () => {
    await system.answer('showSaveDialog', { canceled: false, filePath: exported });
    await goTo(page, 'Settings');
    await press(page, 'Export key');
    await press(page, 'Show in folder');
    await expect.poll(() => system.asked('showItemInFolder')).toEqual([exported]);
    await expectPrivate(exported);
  });

  // Elsewhere it would change the settings of the computer that runs the test.
  if (process.platform === 'linux') {
    await turnOn(page, 'Start at login');
    const entry = await readFile(path.join(desktop.userData, 'autostart/hotel-posture.desktop'), 'utf8');
    expect(entry).toMatch(/^Exec="\/.+" "--hidden"$/m);
  }

  await test.step('with no mail server, the app shows the sign-in code', async () => {
    await press(page, 'Sign out');
    await signInWithShownCode(page, EMAIL);
  });

  await test.step('closing the window leaves the server running, and quitting stops it', async () => {
    await closeWindow(app);
    await expectWindowShown(app, false);
    expect(await locks()).toHaveLength(1);
    await app.close();
    expect(await locks()).toEqual([]);
  });
  const key = (await readFile(exported, 'utf8')).trim();
  expect(await desktop.filesHolding(key)).toEqual(['exported.key']);
  expect(await desktop.filesHolding(vendor.settings.apiKey)).toEqual([]);
});
