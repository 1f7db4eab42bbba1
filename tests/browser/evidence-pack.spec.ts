import { readFile } from 'node:fs/promises';
import { openPack } from '#tests/support/evidence-pack.ts';
import { demoTest as test, expect } from './support/fixtures.ts';
import { buttonOf, DATABASE_AWAY, expectAccessibleDialog, expectAlert } from './support/screen.ts';

test('a pack can be cancelled, says why it was refused, and is downloaded on a retry', async ({
  adminPage: page,
  pageFaults,
}) => {
  pageFaults.allow(/503/);
  const answers = [
    () => {},
    (route) => route.fulfill({ status: 503, json: DATABASE_AWAY }),
    (route) => route.continue(),
  ];
  await page.route('**/v1/evidence/pack', (route) => answers.shift()(route));
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await page.goto('/evidence');
  const [button, dialog] = [buttonOf(page, 'Download the pack'), page.getByRole('dialog')];

  await button.click();
  await expect(dialog).toContainText('Waiting for the server');
  await expectAccessibleDialog(page);
  const givenUp = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/pack'));
  await buttonOf(dialog, 'Cancel').click();
  await givenUp;
  await expect(button).toBeFocused();

  await button.click();
  await expectAlert(dialog, 'The server cannot reach its database');
  await buttonOf(dialog, 'Retry').click();
  await expect(dialog).toBeHidden();
  await expect.poll(() => downloads.length).toBe(1);
  expect(downloads[0].suggestedFilename()).toMatch(/^evidence-\d{4}-\d\d-01-to-[\d-]+\.zip$/);
  expect(openPack(await readFile(await downloads[0].path())).rows('findings.csv')).not.toEqual([]);
});
