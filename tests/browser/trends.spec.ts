import { expect, demoTest as test } from './support/fixtures.ts';
import { buttonOf, expectAccessible } from './support/screen.ts';

const onScreen = (day) => day.split('-').toReversed().join('/');

test('Trends is read by keyboard, and its figures open their rows', async ({ adminPage: page }) => {
  const { from, to, series, work } = await (await page.request.get('/v1/trends?by=Region')).json();
  const [{ value, points }] = series;
  const { day, score, scored, counted } = points[1];
  await page.goto('/hotels?view=trends&by=Region');

  await buttonOf(page, value).click();
  await expect(page).toHaveURL(/focus=Region/);
  await page.getByLabel(/^Chart of the mean score/).focus();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('status').filter({ hasText: onScreen(day) })).toContainText(
    `${value}${score.toFixed(2)}${scored} of ${counted}`,
  );
  await expectAccessible(page);

  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog', { name: `${value}, ${onScreen(day)}` });
  await expect(dialog.getByRole('link')).toHaveCount(counted);
  await page.keyboard.press('Escape');

  const fixed = work.total.fixed.toLocaleString('en');
  await page.getByRole('link', { name: `${fixed}: Fixed, ${onScreen(from)} to ${onScreen(to)}` }).click();
  await expect(page.getByText(`${fixed} closed findings`)).toBeVisible();
  await expect(buttonOf(page, 'Remove the filter Closed as: Fixed')).toBeVisible();
  await buttonOf(page, 'Remove the filter Status: Closed').click();
  await expect(page).toHaveURL('/findings');
});
