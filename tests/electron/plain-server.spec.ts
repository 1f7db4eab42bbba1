import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { cardOf, choose } from '#tests/browser/support/dashboard.ts';
import { buttonOf, cellsOf, rowOf } from '#tests/browser/support/screen.ts';
import { REPORT } from '#tests/support/plain-server/calls.ts';
import { CODE, EMAIL, startPlainServer } from '#tests/support/plain-server/server.ts';
import { test } from './support/desktop.ts';
import { connectTo, goTo, press } from './support/steps.ts';

let server: Awaited<ReturnType<typeof startPlainServer>>;
test.beforeAll(async () => void (server = await startPlainServer()));
test.afterAll(() => server.stop());

/** Presses a button or option that writes, and closes the toast that must follow. */
async function commit(control, message: string | RegExp) {
  await control.click();
  const toast = control.page().locator('.mantine-Notification-root').filter({ hasText: message }).first();
  await buttonOf(toast, 'CLOSE').click();
}

async function submitDialog(page: Page, fields: Record<string, string>, message: string, button = 'Save') {
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await commit(buttonOf(dialog, button), message);
}

async function readScores(page: Page) {
  await expect(cardOf(page, 'Overall')).toContainText(/68%.*\+1\.50/);
  await choose(page, 'Property', 'HARBOUR VIEW');
  await expect(cardOf(page, 'Overall')).toContainText('74%');
  await expect(cardOf(page, 'Leaderboard').getByText('22', { exact: true })).toBeVisible();
  await expect(cardOf(page, 'Quests')).toContainText('Encrypt the disks+2.5%');

  await cardOf(page, 'Compliance').getByText('details').click();
  await expect(cellsOf(page, 'Agents')).toHaveText(['1,200']);
  await expect(cellsOf(page, 'Policy')).toHaveText(['–']);
  await expect(page.getByText('scoring weight: 35%')).toHaveCount(3);
  await press(page, 'Back');

  await press(page, 'LEADERBOARD');
  await expect(cellsOf(page, 'Name')).toHaveText(['Alder Court', 'Harbour View']);
  await page.getByText('YEAR', { exact: true }).click();
  await expect(cellsOf(page, 'Name')).toHaveText(['Harbour View', 'Alder Court']);
}

async function manageQuests(page: Page) {
  const entries = page.getByRole('list', { name: 'Quests' }).getByRole('button');
  await goTo(page, 'Quests');
  await expect(entries).toHaveText(['Encrypt the disks+2.5%', 'Lock the rackDone+2.5%']);
  await press(page, 'Manage');
  await press(page, 'Edit');
  await expect(buttonOf(page, 'Remove All')).toBeVisible();
  await submitDialog(page, { Score: '4' }, 'Quest updated');

  await choose(page, 'Property', 'ALDER COURT');
  await press(page, 'Create');
  await submitDialog(page, { Title: 'Train', Description: 'All staff', Score: '1' }, 'Quest created');
  await entries.filter({ hasText: 'Encrypt the disks+4%' }).click();
  await press(page, 'Delete');
  await submitDialog(page, {}, 'Quest deleted', 'Delete');
  await expect(entries).toHaveText(['Train+1%']);
}

async function manageHotelsAndUsers(page: Page) {
  await goTo(page, 'Properties');
  await press(page, 'Add property');
  await submitDialog(page, { Name: 'Birch Inn', Code: 'BIR', Address: '2 Example Lane' }, 'created');
  await buttonOf(rowOf(page, 'Birch Inn'), 'Edit').click();
  await submitDialog(page, { Name: 'Birch Lodge' }, 'updated');
  await buttonOf(rowOf(page, 'Birch Lodge'), 'Delete').click();
  await submitDialog(page, {}, 'deleted', 'Delete');
  await expect(cellsOf(page, 'Code')).toHaveText(['HBV', 'ALD']);

  await goTo(page, 'Users');
  await expect(cellsOf(page, 'Hotel access')).toHaveText(['All', 'HBV']);
  await expect(cellsOf(page, 'Rights')).toHaveText(['ADMIN', 'NORMAL']);
  await press(page, 'Add user');
  await expect(page.getByRole('dialog').getByRole('radio')).toHaveCount(2);
  await expect(page.getByLabel('Last day of access')).toBeHidden();
  await submitDialog(
    page,
    { 'First name': 'Sam', 'Last name': 'Sample', Email: 'sam@example.com' },
    'created',
  );
  await buttonOf(rowOf(page, 'noor@'), 'Edit').click();
  await submitDialog(page, { 'First name': 'Nora' }, 'updated');
  await commit(buttonOf(rowOf(page, 'sam@'), 'Delete'), 'deleted');
  await expect(cellsOf(page, 'First name')).toHaveText(['Ada', 'Nora']);
  expect(server.records.users[1]).toMatchObject({ is_admin: false, is_active: true, property_rights: 'HBV' });
}

/** For each vendor, what its lists must show. */
const VENDORS = {
  SentinelOne: {
    AGENTS: /PC-07.*01\/06\/2026 08:30:00N\/A/,
    LICENCES: '1,040',
    'RISK APPLICATIONS': 'Critical',
    THREATS: 'Not resolved',
  },
  Fortinet: { LOGS: 'Login refused', SCORES: '3,000' },
  DNSFilter: { REQUESTS: /3,000.*Network 1/, 'FILTERED CATEGORIES': /Botnet.*YesNo/, THREATS: '3,000' },
  ThreatSpike: { INCIDENTS: /large-uploadFalse.*PC-07/ },
};

async function setUpVendor(page: Page, vendor: string) {
  await goTo(page, 'API', vendor);
  await expect(page.getByRole('heading', { level: 1 })).toContainText(vendor);
  await page.locator('input[name=externalWebsiteUrl]').fill('https://vendor.example');
  await commit(buttonOf(page, 'Save'), 'Save successful');

  await page.getByRole('tab', { name: 'SCORES' }).click();
  await page
    .getByRole('button', { name: /^Increase/ })
    .first()
    .click();
  for (const save of await buttonOf(page, 'Save').all()) await commit(save, 'successful');

  await page.getByRole('tab', { name: 'TEXT' }).click();
  await page.getByLabel('Display text').fill('Updates on Friday');
  await commit(buttonOf(page, 'Save'), 'Save successful');

  await goTo(page, 'SITES');
  if (vendor === 'ThreatSpike') {
    await rowOf(page, 'Harbour site').locator('input').fill('site-key');
    await commit(buttonOf(page, 'Save'), 'Api key updated');
  } else {
    await page.getByRole('combobox', { name: 'Link to' }).click();
    await commit(page.getByRole('option', { name: 'Harbour View' }), 'Link to updated');
  }

  for (const [list, text] of Object.entries<string | RegExp>(VENDORS[vendor])) {
    await goTo(page, list);
    await expect(page.getByRole('heading', { level: 1 })).toContainText(list, { ignoreCase: true });
    await expect(page.getByRole('main')).toContainText(text);
  }

  if (vendor === 'Fortinet') return;
  await goTo(page, 'SCORES');
  await page.getByRole('button', { name: /^Edit / }).click();
  await submitDialog(page, { Awareness: '12' }, 'Score updated');
  await expect(cellsOf(page, 'A')).toHaveText(['12']);
}

async function keepManualEntries(page: Page) {
  await goTo(page, 'Manual entries');
  await press(page, 'Add groups');
  await submitDialog(page, { Name: 'Drill' }, 'Group created');
  await press(page, 'Edit Training');
  await submitDialog(page, { Compliance: '7' }, 'Group updated');
  await press(page, 'Delete Drill');
  await submitDialog(page, {}, 'Group deleted', 'Delete');
  expect(server.records.groups).toMatchObject([
    { deduct_score: false, awareness_score: 5, compliance_score: 7 },
  ]);

  await goTo(page, 'SITES');
  await page.getByRole('switch', { name: 'Alder Court: Training' }).check();
  await goTo(page, 'SCORES');
  await expect(page.getByRole('row')).toContainText(['Training', /Harbour View.*No/, /Alder Court.*Yes/]);
}

test('every screen reads and writes on a server that has only the v1 protocol', async ({ desktop }) => {
  const { page, system } = await desktop.launch({ keyring: false });
  page.setDefaultTimeout(30_000);
  await connectTo(page, server.url);
  await page.getByLabel('E-mail').fill(EMAIL);
  await press(page, 'send code');
  await page.getByLabel('Code').fill(CODE);
  await press(page, 'login');

  async function saveBy(button: string, name: string) {
    const filePath = path.join(desktop.userData, name);
    await system.answer('showSaveDialog', { canceled: false, filePath });
    await commit(buttonOf(page, button), name);
    return readFile(filePath);
  }

  await test.step('the report', async () => expect(await saveBy('Download', 'report.pdf')).toEqual(REPORT));
  await test.step('dashboard, details and leaderboard', () => readScores(page));
  await test.step('an export', async () => {
    expect(String(await saveBy('Export CSV', 'ranking.csv'))).toContain(
      '\r\n1,-1.25,Harbour View,100,3,0,0,3\r\n',
    );
  });
  await test.step('quests', () => manageQuests(page));
  await test.step('properties and users', () => manageHotelsAndUsers(page));
  for (const vendor of Object.keys(VENDORS)) await test.step(vendor, () => setUpVendor(page, vendor));
  await test.step('manual entries', () => keepManualEntries(page));
  await expect(page.getByRole('link', { name: 'Findings' })).toBeHidden();
  await test.step('calendar, settings and account', async () => {
    for (const [link, text] of [
      ['Calendar', '68%'],
      ['Settings', server.url],
      ['Account: AE', EMAIL],
    ]) {
      await goTo(page, link);
      await expect(page.getByRole('main')).toContainText(text);
    }
  });
  await press(page, 'Sign out');
  await expect(page).toHaveURL(/\/sign\/in$/);

  expect(server.faults).toEqual([]);
  expect(server.records.configurations.sentinelone.scores.diskEncrypted).toBe(0.6);
  // Single sign-on has its own test, and no screen needs the other.
  expect([...server.unusedCalls]).toEqual(['POST /sign/sso', 'GET /dashboard']);
});
