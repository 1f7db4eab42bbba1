import { addCleanHotel } from '#tests/support/incidents.ts';
import { expect, test } from './support/fixtures.ts';
import { buttonOf, expectAccessible, expectAccessibleDialog } from './support/screen.ts';

test('a check is edited and deleted without losing what was typed, or what another admin saved', async ({
  adminPage: page,
  api,
}) => {
  await addCleanHotel(api, 'OAK', { name: 'Oak' });
  const { source } = await api.post('/api/custom/sources', {
    name: 'Training',
    checks: [{ name: 'Untrained', kind: 'share', awareness: 50 }],
  });
  const path = `/api/custom/sources/${source.pid}`;
  const [{ pid }] = source.checks;
  await api.post(`${path}/import`, Buffer.from('hotel,check,subject,passed\nOAK,Untrained,Ada,no'));
  const dialog = page.getByRole('dialog', { name: 'Edit check' });

  await page.goto(`/api/custom-${source.pid}/configuration`);
  await buttonOf(page, 'Edit Untrained').click();
  await dialog.getByRole('textbox', { name: 'Weight' }).fill('-0.5');
  await dialog.getByRole('checkbox', { name: 'Keep counts only' }).check();
  await expect(dialog).toContainText('1 hotel of 1 would move.');
  await expectAccessibleDialog(page);
  await page.keyboard.press('Escape');
  await buttonOf(page, 'Keep editing').click();

  await api.patch(path, {
    checks: [
      { pid, weight: -0.8, severity: 'high' },
      { name: 'Theirs', kind: 'open' },
    ],
  });
  await buttonOf(dialog, 'Erase names and save').click();
  await expect(dialog).toContainText(/Weight is now: .0\.80/);
  await buttonOf(dialog, 'Erase names and save').click();
  await expect(dialog).toBeHidden();
  expect((await api.get(path)).source.checks).toMatchObject([
    { name: 'Untrained', weight: -0.5, counts_only: true, severity: 'high' },
    { name: 'Theirs' },
  ]);

  await buttonOf(page, 'Delete Untrained').click();
  await expect(page.getByRole('dialog')).toContainText('1 hotel of 1 would move.');
  await buttonOf(page.getByRole('dialog'), 'Delete').click();
  await expect(buttonOf(page, 'Edit Untrained')).toBeHidden();
  await expect(buttonOf(page, 'Edit Theirs')).toBeVisible();
  await expectAccessible(page);
});
