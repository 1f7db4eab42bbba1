import type { Locator } from '@playwright/test';
import { cardOf } from './support/dashboard.ts';
import { demoTest as test, expect } from './support/fixtures.ts';
import { buttonOf, cellsOf, expectAccessible } from './support/screen.ts';

/** Reads a sum off the screen, checks that it comes to its last figure, and gives that figure. */
async function resultOf(breakdown: Locator): Promise<number> {
  const figures = breakdown.locator('[data-points]');
  await expect(figures.nth(2)).toBeVisible();
  const terms = (await figures.allTextContents()).map((text) => Number(text.replace('−', '-')));
  const result = terms.pop();
  expect(terms.reduce((total, term) => total + term)).toBeCloseTo(result, 6);
  return result;
}

test('a score card explains itself in sums that add up, down to the machines', async ({
  managerPage: page,
}) => {
  const dialog = page.getByRole('dialog', { name: /^The score explained/ });
  const [losses, reasons] = [cardOf(page, 'Where the points went'), cardOf(page, 'Why it moved')];
  await page.goto('/');
  await buttonOf(cardOf(page, 'Compliance'), 'Explain this score').click();
  await expect(dialog.getByRole('radio', { name: 'Compliance' })).toBeChecked();
  await expect(losses).toContainText(/Coverage \d+%/);

  await buttonOf(dialog, '30 days').click();
  const compliance = await resultOf(losses);
  expect(await resultOf(reasons)).toBe(compliance);
  await expect(cardOf(page, 'Compliance')).toContainText(`${Math.round(compliance)}%`);

  const disks = losses.getByRole('button', { name: /disks (is|are) not encrypted/ });
  await disks.click();
  await expect(losses.getByRole('listitem').first()).toContainText(/since \d\d\/\d\d\/\d{4}/);
  await expectAccessible(page);

  await test.step('an earlier day is typed', async () => {
    const earlier = await dialog.getByLabel('From', { exact: true }).inputValue();
    await dialog.getByLabel('To', { exact: true }).fill(earlier);
    await expect(losses).toContainText(`Score on ${earlier}`);
    await expect(losses).toContainText('listed for today only');
  });

  await test.step('the details page explains too', async () => {
    await buttonOf(dialog, 'Close dialog').click();
    await buttonOf(cardOf(page, 'Compliance'), 'Details').click();
    await expect(page.getByRole('heading', { name: /DETAILS$/ })).toBeVisible();
    await buttonOf(cardOf(page, 'Awareness'), 'Explain this score').click();
    await expect(dialog.getByRole('radio', { name: 'Awareness' })).toBeChecked();
  });
});

test('the mean leads to the hotels behind it, and the leaderboard narrows by size', async ({
  adminPage: page,
}) => {
  const losses = cardOf(page, 'Where the points went');
  await page.goto('/');
  await buttonOf(cardOf(page, 'Overall'), 'Explain this score').click();
  expect(await resultOf(cardOf(page, 'Why it moved'))).toBe(await resultOf(losses));

  await losses
    .getByRole('button', { name: /, at \d+ hotels/ })
    .first()
    .click();
  const hotel = losses.locator('button:not([aria-expanded])').first();
  const name = await hotel.innerText();
  await hotel.click();
  await expect(page.getByRole('dialog', { name: `The score explained: ${name}` })).toBeVisible();
  await expect(buttonOf(page, 'Back to all your hotels')).toBeFocused();

  const { leaderboard } = await (await page.request.get('/v1/leaderboard?size=small')).json();
  expect(leaderboard.length).toBeGreaterThan(0);
  await page.goto('/leaderboard');
  await page.getByText('Under 25 agents').click();
  await expect(cellsOf(page, 'Name')).toHaveCount(leaderboard.length);
});
