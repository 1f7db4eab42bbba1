import { readFile } from 'node:fs/promises';
import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { expect, test } from './support/fixtures.ts';
import { AWKWARD_NAMES, buttonOf, expectAccessible, rowOf } from './support/screen.ts';

const [MARKUP] = AWKWARD_NAMES;

test('Hotels shows what is not watched, and its heat map leads to findings by keyboard', async ({
  adminPage: page,
  api,
}) => {
  const vendor = await startExampleA();
  const hotel = await addScoredHotel(api, vendor, 'A').finally(() => vendor.stop());
  await api.createHotel('B', { name: MARKUP });
  await api.createHotel('C', { status: 'closed' });
  await page.goto('/hotels');
  await expect(page.getByText('1 of 3 hotels scored')).toBeVisible();
  await expect(page.getByText('Open and visible: 1 of 2')).toBeVisible();
  await expect(rowOf(page, MARKUP)).toContainText('No score');
  await expect(page.getByRole('link', { name: '1 urgent finding at Hotel A' })).toHaveAttribute(
    'href',
    `/findings?hotel=${hotel.pid}&severity=urgent`,
  );

  await buttonOf(page, 'Expected sources').click();
  for (const name of ['SentinelOne', 'DNSFilter']) await page.getByRole('checkbox', { name }).check();
  await buttonOf(page, 'Save').click();
  await expect(rowOf(page, 'Hotel A')).toContainText(/76%Provisional.*63%/);
  await expect(rowOf(page, 'Hotel A').getByRole('img', { name: /^DNSFilter: Missing/ })).toBeVisible();
  const [file] = await Promise.all([page.waitForEvent('download'), buttonOf(page, 'Export CSV').click()]);
  expect(await readFile(await file.path(), 'utf8')).toMatch(
    /Hotel A,A,Open,No,75\.598,Yes,1,0,.*Missing, though expected.*,B,Open,No,,,,,/s,
  );
  await expectAccessible(page);

  await page.getByText('Heat map').click();
  await expect(page).toHaveURL('/hotels?view=heat-map');
  await expect(page.getByRole('grid').locator('[tabindex="0"]')).toHaveCount(1);
  await expect(page.getByRole('grid').getByTitle('1 urgent finding at Hotel A')).toHaveText('1');
  await expectAccessible(page);
  await buttonOf(page.getByRole('grid'), 'Hotel').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await expect(page.getByRole('link', { name: 'Hotel A, Disk encryption: 85' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`/findings?hotel=${hotel.pid}&source=sentinelOne&category=disk-encryption`);
  await expect(page.getByText('PC-06')).toBeVisible();
});
