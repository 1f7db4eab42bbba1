import { readFile } from 'node:fs/promises';
import { pagesOf } from '#tests/support/pdf.ts';
import { selectOf } from './support/dashboard.ts';
import { demoTest as test, expect } from './support/fixtures.ts';
import { buttonOf, DATABASE_AWAY, expectAccessibleDialog, expectAlert } from './support/screen.ts';

test('Trends saves the chosen period as a board report, after a failure that keeps the choice', async ({
  adminPage: page,
  pageFaults,
}) => {
  pageFaults.allow(/503/);
  await page.route(
    '**/v1/trends/board-report',
    (route) => route.fulfill({ status: 503, json: DATABASE_AWAY }),
    {
      times: 1,
    },
  );
  await page.goto('/hotels?view=trends&by=Brand');
  await buttonOf(page, 'Board report').click();
  await expectAccessibleDialog(page);

  const dialog = page.getByRole('dialog');
  await selectOf(dialog, 'Period').click();
  await page.getByRole('option', { name: /^Q\d \d{4} to date$/ }).click();
  await buttonOf(dialog, 'Download').click();
  await expectAlert(dialog, 'The server cannot reach its database');

  const [file] = await Promise.all([page.waitForEvent('download'), buttonOf(dialog, 'Download').click()]);
  expect(file.suggestedFilename()).toMatch(/^board-report-\d{4}-Q\d\.pdf$/);
  expect(await pagesOf(await readFile(await file.path()))).toEqual([
    expect.stringMatching(/Board report · Q\d \d{4} to date/),
    expect.stringContaining('Side by side: Brand'),
  ]);
  await expect(dialog).toBeHidden();
});
