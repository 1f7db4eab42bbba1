import { expect, test } from './support/fixtures.ts';
import {
  AWKWARD_NAMES,
  buttonOf,
  cellsOf,
  expectAccessible,
  expectAccessibleDialog,
  rowOf,
} from './support/screen.ts';

// The import's times name no zone, and are old enough for the nightly job to expire them during a test.
test.use({ serverEnv: { POSTURE_TIME_ZONE: 'UTC', POSTURE_RETENTION_DAYS: '36500' } });

test('an admin adds a site, gives it a key and deletes it', async ({ adminPage: page, api }) => {
  const [name] = AWKWARD_NAMES;
  const dialog = page.getByRole('dialog');
  await page.goto('/api/threatspikelabs/sites');
  await buttonOf(page, 'Add site').click();
  await dialog.getByLabel('Name').fill(name);
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Save').click();
  await expect(dialog).toBeHidden();

  const key = page.getByLabel(`API key: ${name}`);
  await key.fill('a-site-key');
  await buttonOf(rowOf(page, name), 'Save').click();
  await expect(page.getByText('Api key updated successfully')).toBeVisible();
  await expect(key).toHaveAttribute('placeholder', 'Saved');
  await expect(key).toHaveValue('');
  await expectAccessible(page);

  await buttonOf(page, `Delete ${name}`).click();
  await expect(dialog).toContainText(`Are you sure you want to delete ${name} ?`);
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Delete').click();
  await expect(rowOf(page, name)).toBeHidden();
  expect((await api.get('/api/sites?type=threatSpikeLabs')).sites).toEqual([]);
});

test('an import asks about ambiguous dates, and shows its rejections before it changes anything', async ({
  adminPage: page,
  api,
  pageFaults,
}) => {
  pageFaults.allow(/400/);
  await api.post('/api/threatspikelabs/sites', { name: 'Quiet' });
  const rows = Array.from({ length: 11 }, (_, index) => `Quay;large-upload;0${1 + (index % 9)}/02/2025;non`);
  const file = [
    'Site;Category;Date;False positive;Data',
    'Quay;Drone;03/04/2025;oui;"{""hostName"":""ROOF-1"",""flightHeight"":12}"',
    'Quay;large-upload;soon;non',
    ...rows,
  ];

  const dialog = page.getByRole('dialog');
  await page.goto('/api/threatspikelabs/incidents');
  await expect(page.getByText('No incidents found')).toBeVisible();
  await buttonOf(page, 'Import incidents').click();
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'export.csv', mimeType: 'text/csv', buffer: Buffer.from(file.join('\r\n')) });

  await expect(dialog).toContainText('"03/04/2025" on line 2 is ambiguous');
  await expect(buttonOf(dialog, 'Import')).toBeDisabled();
  await dialog.getByLabel('Day first').check();
  await expect(dialog).toContainText('12 rows are ready to import. 1 row will be left out.');
  await expect(cellsOf(dialog, 'Line')).toHaveText(['3']);
  await expectAccessible(page);
  expect((await api.get('/api/threatspikelabs/incidents')).total).toBe(0);

  await dialog.getByLabel('Exported at').fill('2025-05-06T07:08');
  await expect(dialog.getByRole('alert', { name: '1 site is not covered' })).toContainText('Quiet');
  await expect(buttonOf(dialog, 'Import')).toBeDisabled();
  await dialog.getByLabel('Yes, it had no new incident').check();
  await buttonOf(dialog, 'Import').click();
  await expect(page.getByText('12 rows imported')).toBeVisible();
  const { sites } = await api.get('/api/sites?type=threatSpikeLabs');
  expect(sites.map((site) => site.last_arrival_at)).toEqual(Array(2).fill('2025-05-06T07:08:00.000Z'));

  await expect(cellsOf(page, 'Site')).toHaveCount(10);
  await expect(cellsOf(page, 'Category').last()).toHaveText('Large upload');
  await page.getByRole('searchbox').fill('drone');
  await expect(page.getByRole('cell')).toHaveText([
    'Quay',
    'DroneUnknown type',
    'True',
    'ROOF-1 · Flight height: 12',
    '03/04/2025 00:00:00',
    '',
  ]);
  await expectAccessible(page, 'main');

  await page.getByRole('button', { name: /^Details of Drone/ }).click();
  await expect(dialog.getByRole('row')).toHaveText(['MachineROOF-1', 'Flight height12']);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /^Correct Drone/ }).click();
  await dialog.getByLabel('Date').fill('2025-04-02T10:30');
  await dialog.getByLabel('False positive').uncheck();
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Save').click();
  await expect(rowOf(page, 'Drone')).toContainText(/False.*02\/04\/2025 10:30:00/);
  await page.getByRole('button', { name: /^Delete Drone/ }).click();
  await buttonOf(dialog, 'Delete').click();
  await expect(rowOf(page, 'Drone')).toBeHidden();

  await page.getByRole('link', { name: 'CONFIGURATION' }).click();
  await expect(page.getByLabel('Key header')).toHaveValue('x-api-key');
  await expectAccessible(page, 'main');
});
