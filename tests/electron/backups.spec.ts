import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect } from '@playwright/test';
import { expectAlert } from '#tests/browser/support/screen.ts';
import { test } from './support/desktop.ts';
import { briefNotice, chooseInMenu, createFirstAdmin, signInWithShownCode } from './support/steps.ts';

const EMAIL = 'ada@example.com';

test('a backup brings the data back when the database is damaged and its key is gone', async ({
  desktop,
}) => {
  // It creates two databases, and opens them several times.
  test.slow();
  const [backup, key, cut, data] = ['my.backup', 'my.key', 'cut.backup', 'data'].map((name) =>
    path.join(desktop.userData, name),
  );
  const dataFolders = async () => (await readdir(desktop.userData)).filter((name) => name.startsWith('data'));
  let { app, page, system } = await desktop.launch();
  const get = async (path: string) =>
    (await page.evaluate((path) => window.hotelPosture.request({ method: 'GET', path }), path)).body;
  const expectTold = (...messages: unknown[]) =>
    expect
      .poll(async () => (await system.asked('showMessageBox')).map(({ message }) => message), {
        timeout: 150_000,
      })
      .toEqual(messages);

  await test.step('back up, and export the key', async () => {
    await createFirstAdmin(page, EMAIL);
    await system.answer('showSaveDialog', { filePath: key });
    await page.evaluate(() => window.hotelPosture.desktop.exportSecretKey());
    await system.answer('showSaveDialog', { filePath: backup });
    await Promise.all([briefNotice(page, 'Backing up.'), chooseInMenu(app, 'Back up…')]);
    await expectTold('The backup is saved');
    expect((await get('/audit')).entries[0]).toMatchObject({ action: 'backup-made', subject: 'my.backup' });
  });

  await app.close();
  await rm(path.join(data, 'secret.key.sealed'), { force: true });
  await rm(path.join(data, 'secret.key'), { force: true });
  await writeFile(path.join(data, 'database/global/pg_control'), 'damaged');
  ({ app, page, system } = await desktop.launch());
  await expect(page.getByText('choose Restore in the app’s menu')).toBeVisible({ timeout: 150_000 });
  await expectAlert(page, 'is probably damaged');

  await test.step('a damaged file changes nothing', async () => {
    await writeFile(cut, (await readFile(backup)).subarray(0, -40));
    await system.answer('showOpenDialog', { filePaths: [cut] });
    await chooseInMenu(app, 'Restore…');
    await expectTold('The backup was not restored');
    expect((await system.asked('showMessageBox'))[0].detail).toContain('cut.backup is damaged');
    expect(await dataFolders()).toEqual(['data']);
  });

  await test.step('restore, with the right key at the second try', async () => {
    await system.answer('showOpenDialog', ...[backup, cut, key].map((file) => ({ filePaths: [file] })));
    await system.answer('showMessageBox', { response: 0 });
    await Promise.all([briefNotice(page, 'Restoring the backup.'), chooseInMenu(app, 'Restore…')]);
    await expectTold(
      'The backup was not restored',
      'This backup needs its secret key',
      'That file is not this backup’s key',
      expect.stringMatching(/^Replace this computer’s data with the backup of \w+ \d/),
      'The backup is restored',
    );
  });

  await signInWithShownCode(page, EMAIL);
  expect((await get('/audit')).entries.map(({ action }) => action)).toEqual([
    'signed-in',
    'backup-restored',
    'admin-appointed',
  ]);
  const [, kept, ...others] = await dataFolders();
  expect(others).toEqual([]);
  expect(await readFile(path.join(desktop.userData, kept, 'database/global/pg_control'), 'utf8')).toBe(
    'damaged',
  );
});
