import { addScoredHotel } from '#tests/support/scored-hotel.ts';
import { startExampleA } from '#tests/support/sentinelone.ts';
import { expect, test } from './support/fixtures.ts';
import {
  AWKWARD_NAMES,
  buttonOf,
  expectAccessible,
  expectAccessibleDialog,
  rowOf,
} from './support/screen.ts';

test('a manager forecasts and disputes, and an admin decides and makes a quest', async ({
  page,
  api,
  signIn,
}) => {
  const [machine] = AWKWARD_NAMES;
  const endpoints = await startExampleA();
  endpoints.world.agents[0].name = machine;
  await addScoredHotel(api, endpoints, 'HAR').finally(() => endpoints.stop());
  const forecast = page.getByRole('region', { name: 'Forecast' });
  const dialog = page.getByRole('dialog');
  const disks = page.getByRole('button', { name: /^Encrypt the disks/ });

  await signIn(page, { property_rights: 'HAR' });
  await page.goto('/dashboard');
  await page.getByRole('link', { name: 'What to fix' }).click();
  await expect(forecast).toContainText('75.60');

  const actNow = page.getByRole('region', { name: 'Act now' });
  await expect(actNow).toContainText(/Urgent.*Trojan · invoice\.pdf\.exe.*What to do now/);
  await actNow.getByRole('link', { name: 'PC-40' }).click();
  await expect(page.getByRole('region', { name: 'Open findings' })).toContainText(
    /Urgent.*invoice\.pdf\.exe.*Not acknowledged yet.*quarantine/,
  );
  await expect(page.getByRole('region', { name: 'Past findings' })).toContainText(
    'No finding has been closed',
  );
  await expectAccessible(page);
  await buttonOf(page, 'Back').click();

  await page.getByRole('checkbox', { name: 'Tick all: Encrypt the disks' }).check();
  await expect(forecast).toContainText(/With these 6 fixes79\.35.*\+3\.75 pts/);

  await disks.click();
  await expect(page.getByText('turn on BitLocker')).toBeVisible();
  await page.getByRole('checkbox', { name: 'PC-02' }).uncheck();
  await expect(forecast).toContainText('With these 5 fixes78.72');
  await expect(buttonOf(page, 'Make it a quest')).toHaveCount(0);
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 800 });
  const name = rowOf(page, machine).getByText(machine);
  expect(await name.evaluate((text) => text.scrollWidth - text.clientWidth), 'cut off').toBe(0);
  await page.setViewportSize({ width: 1440, height: 900 });

  await page.getByRole('button', { name: `Dispute ${machine}` }).click();
  await dialog.getByLabel('Reason').fill('Its drive encrypts itself');
  await expectAccessibleDialog(page);
  await buttonOf(dialog, 'Send the dispute').click();
  await expect(rowOf(page, machine)).toContainText('Disputed');

  await signIn(page, { is_admin: true });
  await page.goto('/disputes');
  await expect(page).toHaveURL('/work?view=disputes');
  await expect(rowOf(page, machine)).toContainText(/found on \d\d\/.*Its drive encrypts itself/);
  await expectAccessible(page);
  await buttonOf(rowOf(page, machine), 'Uphold').click();
  await expect(dialog).toHaveAccessibleName('Uphold this dispute?');
  await expectAccessibleDialog(page);
  await dialog.getByLabel('Note').fill('The supplier confirmed it. '.repeat(12));
  await buttonOf(dialog, 'Uphold').click();
  await expect(rowOf(page, machine)).toContainText('Upheld');
  const note = page.getByText('The supplier confirmed it.');
  expect(await note.evaluate((text) => text.scrollHeight - text.clientHeight), 'cut off').toBe(0);

  await page.getByRole('link', { name: 'Hotel HAR' }).click();
  await expect(forecast).toContainText('76.22');
  await disks.click();
  await buttonOf(page.getByRole('region', { name: /^Encrypt the disks/ }), 'Make it a quest').click();
  await expect(page.getByText('Quest under way: +2.00 pts')).toBeVisible();
  await page.getByRole('checkbox', { name: 'Tick all: Encrypt the disks' }).check();
  await expect(forecast).toContainText(/81\.35.*\+2\.00 from quests/);

  await page.route('**/v1/machines?search=pc-03*', (route) => route.fulfill({ status: 400, json: {} }));
  await page.keyboard.press('ControlOrMeta+k');
  await dialog.getByRole('textbox').fill('pc-03');
  await expect(dialog).toContainText(/The search is incomplete.*The machines could not be searched/);
  await dialog.getByRole('textbox').fill('pc-02');
  await expect(dialog.getByRole('button')).toHaveText(['PC-02Hotel HAR']);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'State' })).toContainText('DiskNot encrypted');
});
