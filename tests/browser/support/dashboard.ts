import type { Locator, Page } from '@playwright/test';

export const cardOf = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const selectOf = (within: Page | Locator, name: string) =>
  within.getByRole('combobox', { name, exact: true });

export async function choose(page: Page, select: string, option: string) {
  await selectOf(page, select).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export const percent = (score: number) => `${Math.round(score)}%`;
