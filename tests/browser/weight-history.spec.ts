import { addCleanHotel } from '#tests/support/incidents.ts';
import { expect, test } from './support/fixtures.ts';
import {
  AWKWARD_NAMES,
  buttonOf,
  expectAccessible,
  expectAccessibleDialog,
  expectAlert,
} from './support/screen.ts';

const [MARKUP] = AWKWARD_NAMES;

test('an edit takes a reason, is told in Needs attention, and is rolled back from the history', async ({
  adminPage: page,
  api,
  pageFaults,
}) => {
  pageFaults.allow(/409/);
  await addCleanHotel(api, 'OAK', { name: 'Oak' });
  await api.patch('/api/threatspikelabs/configuration/scores', { unauthorizedDevice: 1 });
  const reason = page.getByRole('textbox', { name: 'Reason for the change' });
  const dialog = page.getByRole('dialog');

  await page.goto('/api/threatspikelabs/scores');
  await buttonOf(page, 'Edit hygiene').click();
  await dialog.getByRole('textbox', { name: 'Compliance (C)' }).fill('60');
  await reason.fill(MARKUP);
  await buttonOf(dialog, 'Save').click();
  await expect(dialog).toBeHidden();

  await page.goto('/attention');
  await page
    .getByRole('region', { name: 'Weight changes of the week' })
    .getByRole('link')
    .filter({ hasText: MARKUP })
    .click();
  const versions = page.getByRole('list', { name: 'Weight history' }).locator('> li');
  await expect(versions.first()).toContainText(MARKUP);
  await expect(versions.first()).toContainText('Compliance: from 10 to 60');
  await expectAccessible(page);

  await buttonOf(page, 'Roll back version 3').click();
  await expect(dialog).toContainText('1 hotel of 1 would move.');
  await reason.fill('Too harsh');
  await expectAccessibleDialog(page);

  await api.patch('/api/threatspikelabs/core/configuration', {
    scores_weights: { scores_weight: [{ category: 'hygiene', compliance: 70 }] },
  });
  await buttonOf(dialog, 'Roll back').click();
  await expectAlert(page, 'Someone changed the weights after this preview');
  await expect(dialog).toContainText('Compliance: from 70 to 10');
  await expect(dialog).toContainText('This was edited again since');
  await buttonOf(dialog, 'Roll back').click();
  await expect(versions.first()).toContainText('Too harsh');
  await expect(versions.first()).toContainText('Rolls back version 3 · 1 hotel rose');
});
