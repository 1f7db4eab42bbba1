import { cardOf, choose } from './support/dashboard.ts';
import { demoTest, expect } from './support/fixtures.ts';
import { expectAccessible } from './support/screen.ts';

demoTest(
  'a requirement is found by its number, and its gaps lead to their rows',
  async ({ adminPage: page }) => {
    await page.goto('/evidence?from=2020-01-02&to=2020-01-01');
    await page.getByRole('link', { name: 'Show last month' }).click();
    await expect(page.locator('main section')).toHaveCount(13);

    await page.getByRole('searchbox').fill('3.5.1.2');
    await expect(page.locator('main h2')).toHaveText(['Disk encryption']);
    await choose(page, 'Period', 'Other dates');
    const lastDay = await page.getByLabel('To', { exact: true }).inputValue();
    const gap = cardOf(page, 'Disk encryption').locator('details', { hasText: 'open at the end' });
    await gap.locator('summary').press('Enter');
    const hotel = gap.getByRole('listitem').last();
    const count = Number(await hotel.locator('span').innerText());
    await expectAccessible(page);

    const listed = page.waitForResponse(/\/v1\/findings\?/);
    await hotel.getByRole('link').click();
    expect((await (await listed).json()).total).toBe(count);
    await expect(page).toHaveURL(new RegExp(`as_of=${lastDay.split('/').toReversed().join('-')}`));

    await page.goBack();
    await expect(page.locator('main h2')).toHaveText(['Disk encryption']);
    await choose(page, 'Period', 'Other dates');
    await page.getByLabel('From', { exact: true }).fill(lastDay);
    await expect(page).toHaveURL(/from=/);
    await page.getByRole('link', { name: 'Audit log' }).click();
    await expect(page.locator('h1')).toHaveText('Audit log');
    await expect(page.getByLabel('To', { exact: true })).toHaveValue(lastDay);
    await expect(page.locator('nav[aria-label=Main] [aria-current]')).toHaveAccessibleName('Evidence');
  },
);
