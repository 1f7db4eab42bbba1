import { overallScores } from '#tests/support/scored-hotel.ts';
import { expect, test } from './support/fixtures.ts';
import {
  AWKWARD_NAMES,
  buttonOf,
  cellsOf,
  expectAccessible,
  expectAccessibleDialog,
  expectAlert,
  rowOf,
  switchOn,
} from './support/screen.ts';

const GROUPS = '/api/manual-entries/groups';
const [MARKUP] = AWKWARD_NAMES;

test('a group is made, switched on, turned into a deduction and deleted', async ({
  adminPage: page,
  api,
}) => {
  const hotel = await api.createHotel('A');
  const dialog = page.getByRole('dialog');
  await page.goto('/api/manual-entries');
  await buttonOf(page, 'Add groups').click();
  await dialog.getByLabel('Description').fill('Yearly course');
  await buttonOf(dialog, 'Save').click();
  await expectAlert(dialog, 'Error creating group');
  await expectAccessibleDialog(page);
  await dialog.getByLabel('Name').fill(MARKUP);
  await buttonOf(dialog, 'Save').click();
  await expect(page.getByText('Group created successfully')).toBeVisible();
  await expect(cellsOf(page, 'Manual entry')).toHaveText(['Yearly course']);
  await expectAccessible(page, 'main');

  await page.getByRole('link', { name: 'SITES' }).click();
  const toggle = page.getByRole('switch', { name: `Hotel A: ${MARKUP}` });
  await toggle.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('This replaces the toggle of 1 hotel.');
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Save').click();
  await expect(buttonOf(page, MARKUP)).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(toggle).toBeChecked();
  await expect(page.getByText(`Hotel A · ${MARKUP}: switched on by`)).toBeVisible();
  expect(await overallScores(api, hotel)).toEqual([100]);
  await expectAccessible(page);

  await test.step('a toggle and a column go back to never set, and a click during a save counts', async () => {
    const neverSet = page.getByText(`Hotel A · ${MARKUP}: never set`);
    await toggle.press('Delete');
    await expect(neverSet).toBeVisible();
    await toggle.dblclick();
    await expect(page.getByText(`Hotel A · ${MARKUP}: switched off by`)).toBeVisible();
    await buttonOf(page, 'Put back to never set').click();
    await expect(neverSet).toBeVisible();
    await switchOn(toggle);
    await expect(neverSet).toBeHidden();

    await buttonOf(page, MARKUP).click();
    await dialog.getByLabel('Never set').check();
    await buttonOf(dialog, 'Save').click();
    await expect(neverSet).toBeVisible();
    await toggle.click();
    await expect(neverSet).toBeHidden();
  });

  await page.getByRole('link', { name: 'CONFIGURATION' }).click();
  await buttonOf(page, `Edit ${MARKUP}`).click();
  await dialog.getByLabel('Name').fill('Shared logins');
  await dialog.getByLabel('Deduct score').check();
  await expect(rowOf(dialog, 'Hotel A')).toContainText('-100.00');
  await expectAccessibleDialog(page);
  await api.patch(`${GROUPS}/${(await api.get(GROUPS)).groups[0].pid}`, { description: 'By a colleague' });
  await buttonOf(dialog, 'Save').click();
  await expect(page.getByText('Group updated successfully')).toBeVisible();
  await expect(cellsOf(page, 'Manual entry')).toHaveText(['By a colleague']);
  expect(await overallScores(api, hotel)).toEqual([0]);

  await page.getByRole('tab', { name: 'General' }).click();
  await expect(cellsOf(page, 'Share').first()).toBeVisible();
  await expect(cellsOf(page, 'Category')).toHaveText(['shared logins']);
  await expectAccessible(page, 'main');

  await page.getByRole('link', { name: 'SCORES' }).click();
  await expect(rowOf(page, 'Hotel A').getByRole('img', { name: 'Yes' })).toBeVisible();
  await expect(page.getByRole('switch')).toHaveCount(0);
  await expectAccessible(page, 'main');

  await page.getByRole('link', { name: 'CONFIGURATION' }).click();
  await buttonOf(page, 'Delete Shared logins').click();
  await buttonOf(dialog, 'Delete').click();
  await expect(page.getByText('Group deleted successfully')).toBeVisible();
  await expect(page.getByText('No data found')).toBeVisible();
  await api.delete(`/properties/${hotel.pid}`);
});

test('150 hotels by 40 groups keep their headers in view, and a failed toggle flips back', async ({
  adminPage: page,
  api,
}) => {
  for (let group = 1; group <= 40; group++) await api.post(GROUPS, { name: `Check ${group}` });
  const hotels = Array.from(
    { length: 150 },
    (_, index) => `H${101 + index},Inn ${101 + index},#1c7ed6,Example Street`,
  );
  await api.post('/properties/import', Buffer.from(['code,name,color,address', ...hotels].join('\n')));

  // Finding one of 6,000 controls by role is slow.
  const toggleOf = (label: string) => page.locator(`[aria-label="${label}"]`);
  const header = (text: string) => page.locator('th', { hasText: text });
  await page.goto('/api/manual-entries/sites');
  await page.getByText('Load more').click();
  await toggleOf('Inn 249: Check 39').focus();
  for (const key of ['ArrowDown', 'ArrowRight', 'Space']) await page.keyboard.press(key);
  // `toBeVisible` describes the whole page at each miss, which here blocks it for seconds at a time.
  await page.getByText('Inn 250 · Check 40: switched on by').waitFor({ state: 'visible' });
  await expect(header('Inn 250')).toBeInViewport();
  await expect(header('Check 40')).toBeInViewport();
  await toggleOf('Scroll left').click();
  await expect(header('Check 40')).not.toBeInViewport();

  await page.locator('[type=search]').fill('250');
  await expect(page.locator('tbody tr')).toHaveCount(1);
  await page.route('**/v1/api/manual-entries/sites/*', (route) => route.fulfill({ status: 503, json: {} }));
  await toggleOf('Inn 250: Check 40').click();
  await expect(page.getByText('Error while updating the site')).toBeVisible();
  await expect(toggleOf('Inn 250: Check 40')).toBeChecked();

  await page.locator('th button', { hasText: 'Check 39' }).click();
  await expect(page.getByRole('dialog')).toContainText('1 hotel that matches “250”');
  await page.getByRole('dialog').locator('[value=true]').press('Enter');
  await expect(toggleOf('Inn 250: Check 39')).toBeChecked();
  const { sites } = await api.get('/api/manual-entries/sites');
  expect(sites.filter((site) => site.sites_json['Check 39'])).toHaveLength(1);
});
