import type { Page } from '@playwright/test';
import { addUser, demoTest, expect, test } from './support/fixtures.ts';
import {
  accessibilityFaults,
  buttonOf,
  expectAccessibleDialog,
  expectAlert,
  rowOf,
} from './support/screen.ts';

const SOURCES = [
  'SentinelOne',
  'Fortinet',
  'DNSFilter',
  'Manual entries',
  'ThreatSpike',
  'Security training',
];

/** Every control that leads to a write, by the start of its name. */
const WRITES =
  /^(Add|Import|Edit|Delete|Disable|Save$|Update$|Test|Sync now|Change|Increase|Manage|Link to|Guest network:|Uphold|Dispute )/;

/** What each role is offered beyond a manager's screens, and the screens on which axe looks at what is new. */
const OFFERS = [
  {
    role: 'a regional admin',
    entries: ['Properties', 'Users', 'API', 'Quests', 'Evidence'],
    readsSettings: false,
    writes: [
      'Add',
      'Disable',
      'Edit',
      'Delete',
      'Import',
      'Link to',
      'Guest network:',
      'Manage',
      'Uphold',
      'Dispute ',
    ],
    checkedByAxe: ['Users', 'Audit log'],
  },
  {
    role: 'an analyst',
    entries: ['API'],
    readsSettings: false,
    writes: ['Uphold', 'Dispute '],
    checkedByAxe: ['SentinelOne · Sites'],
  },
  {
    role: 'an auditor',
    entries: ['Properties', 'Users', 'API', 'Evidence'],
    readsSettings: true,
    writes: [],
    checkedByAxe: ['Fortinet · Configuration'],
  },
];

/** Notes the calls that fail, and tells when none is under way. */
function watchCalls(page: Page) {
  const refused = [];
  const pending = new Set();
  page.on('request', (request) => pending.add(request));
  page.on('requestfinished', (request) => pending.delete(request));
  page.on('requestfailed', (request) => pending.delete(request));
  page.on('response', (response) => {
    if (response.status() >= 400) refused.push(`${response.status()} ${response.url()}`);
  });
  async function settle() {
    await expect(page.locator('main [aria-label=Loading]:visible')).toHaveCount(0);
    await expect.poll(() => pending.size, { intervals: [20] }).toBe(0);
  }
  return { refused, settle };
}

const namesOf = (controls) =>
  controls.evaluateAll((all) => all.map((control) => control.ariaLabel ?? control.textContent));

for (const { role, entries, readsSettings, writes, checkedByAxe } of OFFERS) {
  demoTest(`${role} enters the demo with one click, and every screen offered works`, async ({ page }) => {
    await page.setViewportSize({ width: 1100, height: 700 });
    await page.goto('/sign/in');
    const enter = buttonOf(page, `Sign in as ${role}`);
    await expect(enter).toBeInViewport({ ratio: 1 });
    await expect(enter).toHaveAccessibleDescription(/their hotels/);
    const calls = watchCalls(page);
    await enter.click();

    // Plain selectors, since finding by role is slow on some forty screens of long tables.
    const links = page.locator('nav[aria-label=Main] a');
    await expect(links.first()).toBeVisible();
    expect(await namesOf(links)).toEqual([
      'Dashboard',
      'Hotels',
      'Findings',
      'Work',
      ...entries,
      'Calendar',
      'Settings',
      expect.stringMatching(/^Account/),
    ]);

    const titles = [];
    const offeredWrites = new Set();
    async function visit(link, heading?: string) {
      await link.dispatchEvent('click');
      if (heading) await expect(page.locator('h1')).toHaveText(heading);
      else await expect(link).toHaveAttribute('aria-current');
      await calls.settle();
      const title = await page.locator('h1').innerText();
      if (titles.includes(title)) return;
      titles.push(title);
      if (checkedByAxe.includes(title)) expect(await accessibilityFaults(page, 'light', 'main')).toEqual([]);
      // Anyone may change their own account.
      if (title === 'Account') return;
      const controls = page.locator('main').locator('tbody :is(button, input), button:not(table *)');
      for (const name of await namesOf(controls)) offeredWrites.add(WRITES.exec(name)?.[1]);
    }

    await visit(page.getByRole('link', { name: 'Needs attention' }), 'Needs attention');
    await visit(page.getByRole('region', { name: 'Waiting disputes' }).getByRole('link').first(), 'Work');
    await visit(page.getByRole('table').getByRole('link').first(), 'What to fix');
    for (const link of await links.all()) await visit(link);
    if (entries.includes('Evidence')) {
      await visit(page.locator('nav[aria-label=Main] a[aria-label=Evidence]'), 'Evidence');
      await visit(page.locator('nav[aria-label=Evidence] a').last(), 'Audit log');
    }
    await page.getByRole('link', { name: 'API', exact: true }).click();
    const sources = page.locator('nav[aria-label=Integrations]');
    for (const name of SOURCES) {
      await visit(sources.locator(`a:has([title="${name}"])`));
      for (const link of (await sources.locator('ul ul a').all()).slice(1)) await visit(link);
    }

    offeredWrites.delete(undefined);
    expect(offeredWrites).toEqual(new Set(writes));
    expect(titles).toEqual(expect.arrayContaining([...checkedByAxe, 'SentinelOne · Agents']));
    expect(titles.includes('SentinelOne · Configuration')).toBe(readsSettings);
    expect(titles.includes('SentinelOne · Scores')).toBe(readsSettings);
    expect(calls.refused).toEqual([]);
  });
}

test('an admin gives a role and a last day, and is told that a list does not hold an admin', async ({
  adminPage: page,
  api,
}) => {
  await api.createHotel('ALD', { name: 'Alder Court' });
  const user = await addUser(api, { property_rights: 'ALD' });
  await page.goto(`/users/edit/${user.pid}`);
  const form = page.getByRole('dialog');
  await form.getByRole('radio', { name: 'Admin', exact: true }).check();
  await expectAlert(form, 'An admin has every power at every hotel');
  await expectAccessibleDialog(page);
  await form.getByRole('radio', { name: 'Auditor' }).check();
  await expect(form.getByRole('alert')).toBeHidden();

  await form.getByLabel('Last day of access').fill('31/02/2020');
  await buttonOf(form, 'Save').click();
  await expect(form).toContainText('Type a day as DD/MM/YYYY.');
  await form.getByLabel('Last day of access').fill('29/02/2020');
  await buttonOf(form, 'Save').click();
  await expect(rowOf(page, user.email).getByRole('cell')).toContainText(['AUDITOR', /29\/02\/2020\s*Ended/]);
});

test('a regional admin grants no more than they have, in users and in quests', async ({
  page,
  signIn,
  api,
}) => {
  const own = await api.createHotel('OWN', { name: 'Own House' });
  await api.createHotel('FAR', { name: 'Far Lodge' });
  await api.post('/quests', {
    title: 'Lock the rack',
    description: 'Everywhere',
    score: 1,
    properties: ['all'],
  });
  const me = await signIn(page, {
    role: 'regional_admin',
    property_rights: 'OWN',
    access_ends_on: '2999-06-30',
  });
  const form = page.getByRole('dialog');
  async function chooseTheOnlyHotel() {
    await expect(buttonOf(form, 'Save')).toBeDisabled();
    await form.getByPlaceholder('Choose hotels').click();
    await expect(page.getByRole('option')).toHaveText(['Own House']);
    await page.getByRole('option').click();
    await buttonOf(form, 'Save').click();
  }

  await page.goto('/users/new');
  await form.getByLabel('First name').fill('Mona');
  await form.getByLabel('Last name').fill('Quill');
  await form.getByLabel('Email').fill('mona@example.com');
  await expect(form.getByRole('radio')).toHaveCount(0);
  await chooseTheOnlyHotel();
  await expect(rowOf(page, 'mona@').getByRole('cell')).toContainText(['OWN', 'MANAGER', '30/06/2999']);
  await expect(buttonOf(rowOf(page, 'mona@'), 'Edit')).toBeVisible();
  await expect(rowOf(page, me.email)).toContainText('REGIONAL ADMIN');
  await expect(rowOf(page, me.email).getByRole('button')).toHaveCount(0);

  await page.getByRole('link', { name: 'Quests' }).click();
  await buttonOf(page, 'Manage').click();
  await expect(page.getByRole('note')).toContainText('also for hotels beyond yours');
  await expect(buttonOf(page, 'Edit')).toBeHidden();
  await buttonOf(page, 'Create').click();
  await form.getByLabel('Title').fill('Train');
  await form.getByLabel('Description').fill('All staff');
  await form.getByLabel('Score').fill('1');
  await chooseTheOnlyHotel();
  await expect(buttonOf(page, 'Edit')).toBeVisible();
  expect((await api.get('/quests')).quests).toContainEqual(
    expect.objectContaining({ title: 'Train', properties: [own.pid] }),
  );
});

test('Needs attention offers to make an admin with a hotel list regional, or to keep them', async ({
  adminPage: page,
  api,
}) => {
  await api.createHotel('LST');
  const narrowed = await addUser(api, { firstname: 'Nina', is_admin: true, property_rights: 'LST' });
  const kept = await addUser(api, { firstname: 'Kai', is_admin: true, property_rights: 'LST' });
  const demoted = await addUser(api, { firstname: 'Dee', is_admin: true, property_rights: 'LST' });
  await page.goto('/attention');
  const list = page.getByRole('region', { name: 'Admins with a hotel list' });
  await expect(list).toBeVisible();
  expect(await accessibilityFaults(page, 'light')).toEqual([]);
  await api.put(`/users/${demoted.pid}`, { role: 'auditor' });
  await buttonOf(list.getByRole('group', { name: 'Dee' }), 'Make regional admin').click();
  await expect(page.getByText('Someone else has changed this in the meantime (Role)')).toBeVisible();
  expect((await api.get(`/users/${demoted.pid}`)).user.role).toBe('auditor');

  await buttonOf(list.getByRole('group', { name: 'Nina' }), 'Make regional admin').click();
  await buttonOf(list.getByRole('group', { name: 'Kai' }), 'Keep as admin of all hotels').click();
  await expect(list).toBeHidden();

  expect((await api.get(`/users/${narrowed.pid}`)).user).toMatchObject({
    role: 'regional_admin',
    property_rights: 'LST',
  });
  expect((await api.get(`/users/${kept.pid}`)).user).toMatchObject({ role: 'admin', property_rights: 'all' });
});
