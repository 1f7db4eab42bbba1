import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { startFortiCloud } from '#server/host/simulators/fortinet/cloud.ts';
import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { EXAMPLE_FIREWALL, exampleBLog, logFile } from '#tests/support/fortinet.ts';
import { expect, test } from './support/fixtures.ts';
import { AWKWARD_NAMES, buttonOf, cellsOf, expectAccessible, rowOf } from './support/screen.ts';

test.use({ serverEnv: { POSTURE_SYSLOG_PORT: '0' } });

test('an admin imports a log after a dry run, and sees its lines and scores', async ({ adminPage: page }) => {
  const [markup] = AWKWARD_NAMES;
  const now = new Date();
  const unnamed = logLine({ firewall: {}, at: now, level: 'error' }).replace(/msg=.*/, `msg="${markup}"`);
  const file = gzipSync(Buffer.concat([exampleBLog(now), logFile('Page 1 of 1', unnamed, unnamed)]));
  const dialog = page.getByRole('dialog', { name: 'Import logs' });
  async function choose(buffer) {
    await dialog
      .locator('input[type=file]')
      .setInputFiles({ name: 'fw.log.gz', mimeType: 'application/gzip', buffer });
  }

  await page.goto('/api/fortinet/logs');
  await expect(page.getByText('No logs found')).toBeVisible();
  await buttonOf(page, 'Import logs').click();
  await choose(file.subarray(0, -20));
  await expect(dialog).toContainText('damaged or incomplete');
  await expect(buttonOf(dialog, 'Import')).toBeDisabled();

  await choose(file);
  await expect(dialog).toContainText('135 rows are ready to import. 3 rows will be left out.');
  await expect(cellsOf(dialog, 'Line')).toHaveText(['136', '137', '138']);
  await expect(rowOf(dialog, '137')).toContainText('names no firewall');
  await expectAccessible(page);
  // While typing has not paused, the preview is of the earlier site.
  await page.clock.pauseAt(Date.now() + 60_000);
  await dialog.getByRole('combobox', { name: 'Site for lines that name no firewall' }).fill('Annex');
  await expect(buttonOf(dialog, 'Import')).toBeDisabled();
  await page.clock.resume();
  await expect(cellsOf(dialog, 'Line')).toHaveText(['136']);
  await buttonOf(dialog, 'Import').click();
  await expect(page.getByText('137 rows imported')).toBeVisible();

  await expect(cellsOf(page, 'Level')).toHaveCount(100);
  await page.getByRole('combobox', { name: 'Level' }).click();
  await page.getByRole('option', { name: 'Error' }).click();
  await expect(cellsOf(page, 'Message')).toHaveText([markup, markup]);
  await expect(cellsOf(page, 'Site')).toHaveText(['Annex', 'Annex']);
  await expectAccessible(page, 'main');

  await page.getByRole('link', { name: 'Scores' }).click();
  await expect(cellsOf(page, 'Error')).toHaveText(['2 (1)', '0']);
  await page.getByRole('searchbox').fill('harbour');
  await expect(cellsOf(page, 'Site')).toHaveText([EXAMPLE_FIREWALL.name]);
  await expect(rowOf(page, EXAMPLE_FIREWALL.name).getByRole('cell')).toHaveText(
    `${EXAMPLE_FIREWALL.name} 0 0 90 15 85% 85% 85% 30`.split(' '),
  );
  await expectAccessible(page);
});

test('an admin connects FortiGate Cloud, and watches syslog arrive', async ({ adminPage: page, api }) => {
  const firewall = { serial: 'FGT60FTEST000002', name: 'FW-Old-Mill', isOnline: false };
  const cloud = await startFortiCloud({ apiUser: 'API-USER', password: 'right', firewalls: [firewall] });
  const field = (label) => page.getByLabel(label, { exact: true });
  try {
    await page.goto('/api/fortinet/configuration');
    await expect(field('API URL')).toBeDisabled();
    await expect(field('API version')).toBeDisabled();
    await buttonOf(page, 'Edit').click();
    await field('API URL').fill(cloud.settings.apiUrl);
    await field('Auth URL').fill(cloud.settings.authUrl);
    await field('Key e-mail').fill('API-USER');
    await field('Key password').fill('wrong');
    await buttonOf(page, 'Save').click();
    await buttonOf(page, 'Sync now').click();
    await expect(page.getByText('Paused', { exact: true })).toBeVisible();
    await expect(page.getByText('refused the API user or its password')).toBeVisible();

    await field('Key password').fill('right');
    await buttonOf(page, 'Test').click();
    await expect(page.getByText('Connection successful')).toBeVisible();
    await buttonOf(page, 'Save').click();
    await expect(field('Key password')).toHaveAttribute('placeholder', 'Saved');
    await buttonOf(page, 'Sync now').click();
    await expect(page.getByText('Synced', { exact: true })).toBeVisible();
  } finally {
    await cloud.stop();
  }

  const { listener } = await api.get('/api/fortinet/syslog');
  connect(listener.port, '127.0.0.1').end(
    logFile(logLine({ firewall, at: new Date(), level: 'notice' }), 'hello'),
  );
  const panel = page.getByRole('region', { name: 'Syslog listener' });
  await expect(panel).toContainText('1 line from 127.0.0.1 could not be read', { timeout: 30_000 });
  await expect(panel).toContainText(/Lines since the server started\s*1/);
  await expectAccessible(page);

  await expect.poll(() => api.get('/api/fortinet/scores?search=mill')).toMatchObject({ total: 1 });
  await page.getByRole('link', { name: 'Sites' }).click();
  await expect(rowOf(page, firewall.name)).toContainText(/Unhealthy.*\d\d\/\d\d\/\d{4}/);
  await expect(rowOf(page, firewall.name)).toContainText(firewall.serial);
  await expectAccessible(page, 'main');

  await buttonOf(page, `Delete ${firewall.name} (${firewall.serial})`).click();
  await buttonOf(page.getByRole('dialog'), 'Delete').click();
  await expect(rowOf(page, firewall.name)).toBeHidden();
});
