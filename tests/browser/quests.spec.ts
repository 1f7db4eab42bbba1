import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { choose, selectOf } from './support/dashboard.ts';
import { expect, test } from './support/fixtures.ts';
import {
  AWKWARD_NAMES,
  buttonOf,
  expectAccessible,
  expectAccessibleDialog,
  rowOf,
} from './support/screen.ts';

test.beforeEach(async ({ api }) => {
  for (const { pid } of (await api.get('/quests')).quests) await api.delete(`/quests/${pid}`);
  if ((await api.get('/properties')).total > 0) return;

  const endpoints = await startExampleA();
  await addScoredHotel(api, endpoints, 'ALD');
  await api.createHotel('BIR', { tags: { Region: 'Iberia' } });
  await endpoints.stop();
});

const addQuest = async (api, title: string, fields = {}) =>
  (await api.post('/quests', { title, description: 'Ask the front desk.', score: 2, ...fields })).quest;
const pidOf = async (api, code: string) => (await api.get(`/properties?search=${code}`)).properties[0].pid;
const entriesOf = (page) => page.getByRole('list', { name: 'Quests' }).getByRole('button');
const filterBy = (page, name: string) =>
  page.getByRole('radiogroup').getByText(name, { exact: true }).click();

test('an admin creates, edits and deletes a quest', async ({ adminPage: page, api }) => {
  const title = AWKWARD_NAMES.join(' ');
  const dialog = page.getByRole('dialog');
  await page.goto('/quests');
  await expect(page.getByText('No quests', { exact: true })).toBeVisible();
  await expect(buttonOf(page, 'Create')).toBeHidden();
  await buttonOf(page, 'Manage').click();
  await buttonOf(page, 'Create').click();

  await dialog.getByLabel('Title').fill(' ');
  await expect(dialog.getByText('Title is required')).toBeVisible();
  await dialog.getByLabel('Title').fill(title);
  await dialog.getByLabel('Description').fill('Turn on disk encryption.');
  await expect(buttonOf(dialog, 'Save')).toBeDisabled();
  await dialog.getByLabel('Score').fill('2.5');

  await choose(page, 'API', 'DNSFilter');
  await choose(page, 'Category', 'Threats');
  await expect(selectOf(page, 'Value')).toHaveValue('Proxy and filter avoidance');
  await choose(page, 'API', 'SentinelOne');
  await expect(selectOf(page, 'Category')).toHaveValue('Disk encryption');
  await expect(selectOf(page, 'Value')).toHaveValue('Disk encrypted');
  await expectAccessible(page);

  await dialog.getByLabel('Properties').click();
  await page.getByRole('option', { name: 'Hotel ALD' }).click();
  await expect(buttonOf(dialog, 'Remove All')).toBeHidden();
  await page.getByRole('option', { name: 'Hotel BIR' }).click();
  await expect(buttonOf(dialog, 'Remove All')).toBeVisible();
  await buttonOf(dialog, 'Save').click();

  await expect(page.getByText('Quest created successfully')).toBeVisible();
  await expect(entriesOf(page)).toHaveText([`${title}+2.5%0 of 2 hotels`]);
  await expect(rowOf(page, 'Hotel ALD')).toContainText('34 of 40 disks');
  await expect(rowOf(page, 'Hotel BIR')).toContainText('No data from this source');

  await buttonOf(page, 'Edit').click();
  await dialog.getByLabel('Score').fill('4');
  await buttonOf(dialog, 'Save').click();
  await expect(page.getByText('Quest updated successfully')).toBeVisible();
  expect((await api.get('/quests')).quests).toMatchObject([
    { title, score: 4, api: 'sentinel-one', value: 'disk-encrypted', properties: ['all'] },
  ]);

  await test.step('a tag chooses its hotels, until a list does', async () => {
    await buttonOf(page, 'Edit').click();
    await choose(page, 'Or by tag', 'Region: Iberia');
    await buttonOf(dialog, 'Save').click();
    await expect(page.getByText('Every hotel with the tag Region: Iberia')).toBeVisible();
    await expect(rowOf(page, 'Hotel ALD')).toBeHidden();

    await buttonOf(page, 'Edit').click();
    await dialog.getByLabel('Properties').click();
    await page.getByRole('option', { name: 'Hotel BIR' }).click();
    await buttonOf(dialog, 'Save').click();
    await expect(page.getByText('Every hotel with the tag')).toBeHidden();
    await expect(rowOf(page, 'Hotel BIR')).toBeVisible();
  });

  await buttonOf(page, 'Delete').click();
  await expect(dialog).toContainText(`Are you sure you want to delete the quest '${title}' ?`);
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Delete').click();
  await expect(page.getByText('Quest deleted successfully')).toBeVisible();
  await expect(page.getByText('No quests', { exact: true })).toBeVisible();
});

test('an admin marks a quest per hotel or everywhere, and an edit keeps that', async ({
  adminPage: page,
  api,
}) => {
  await addQuest(api, 'Train the night staff');
  await page.goto('/quests');
  await filterBy(page, 'DONE');
  await expect(page.getByText('No done quests')).toBeVisible();
  await filterBy(page, 'ALL');
  await buttonOf(page, 'Manage').click();
  await buttonOf(rowOf(page, 'Hotel ALD'), 'Mark done').click();
  await expect(entriesOf(page)).toContainText('1 of 2 hotels');
  await expectAccessible(page);

  await choose(page, 'Property', 'HOTEL ALD');
  await expect(page.getByText('The bonus counts until')).toBeVisible();
  await buttonOf(page, 'Edit').click();
  await page.getByLabel('Title').fill('Train all staff');
  await buttonOf(page, 'Save').click();
  await expect(entriesOf(page)).toHaveText(['Train all staffDone+2%']);
  await choose(page, 'Property', 'OVERALL');
  await expect(entriesOf(page)).toContainText('1 of 2 hotels');

  await buttonOf(page, 'Mark done everywhere').click();
  await buttonOf(page.getByRole('dialog'), 'Mark done everywhere').click();
  await expect(entriesOf(page)).toContainText('2 of 2 hotels');
  await filterBy(page, 'TO DO');
  await expect(page.getByText('No to-do quests')).toBeVisible();
});

test("a manager turns the dashboard's carousel, then reads the list", async ({ page, signIn, api }) => {
  for (const title of ['First', 'Second', 'Third', 'Fourth']) await addQuest(api, title);
  await addQuest(api, 'Encrypt', { api: 'sentinel-one' });
  await addQuest(api, 'Finished', { is_done: true });
  await addQuest(api, 'Elsewhere', { properties: [await pidOf(api, 'BIR')] });
  await signIn(page, { property_rights: 'ALD' });
  await page.goto('/dashboard');

  const card = page.getByRole('region', { name: 'Quests' });
  await expect(card).toContainText(/Encrypt\+2%.*34 of 40 disks/);
  await expect(card.getByRole('button', { name: /^Quest \d of 4$/ })).toHaveCount(4);
  await buttonOf(card, 'Previous quest').click();
  await expect(card).toContainText('Second');
  await buttonOf(card, 'Next quest').click();
  await expect(card).toContainText('Encrypt');

  await buttonOf(card, 'ALL QUESTS').click();
  await expect(entriesOf(page)).toContainText(['Encrypt', 'Fourth', 'Third', 'Second', 'First', 'Finished']);
  await expect(entriesOf(page)).toHaveCount(6);
  await expect(page.getByRole('region', { name: 'Encrypt' })).toContainText('34 of 40 disks');
  await entriesOf(page).nth(2).click();
  await expect(page.getByRole('region', { name: 'Third' })).toContainText('Ask the front desk.');
  await expect(buttonOf(page, 'Manage')).toBeHidden();
  await expect(selectOf(page, 'Property')).toBeHidden();

  await test.step('their only hotel is in view even when no dashboard passes it', async () => {
    await page.goto('/quests?bookmark');
    await expect(entriesOf(page).first()).toHaveText('Encrypt+2%34 of 40 disks');
  });
});

test('a hotel that comes from the dashboard is fixed, and goes back with the admin', async ({
  adminPage: page,
  api,
}) => {
  const pid = await pidOf(api, 'BIR');
  await page.goto(`/dashboard?hotel=${pid}`);
  await buttonOf(page, 'ALL QUESTS').click();
  await buttonOf(page, 'Manage').click();
  await expect(selectOf(page, 'Property')).toBeHidden();

  await buttonOf(page, 'Create').click();
  await page.getByLabel('Title').fill('Lock the rack');
  await page.getByLabel('Description').fill('In the basement.');
  await page.getByLabel('Score').fill('1');
  await buttonOf(page, 'Save').click();
  await expect(entriesOf(page)).toHaveCount(1);
  expect((await api.get('/quests')).quests).toMatchObject([{ api: '', properties: [pid] }]);

  await buttonOf(page, 'Back').click();
  await expect(selectOf(page, 'Property')).toHaveValue('HOTEL BIR');
});
