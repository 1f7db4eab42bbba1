/** The real electron-updater against a feed on loopback. `demo.spec.ts` has the packaged app's own first check. */
import { readdir, readFile, realpath, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect } from '@playwright/test';
import manifest from '../../package.json' with { type: 'json' };
import { electronProgram, test } from './support/desktop.ts';
import { chooseInMenu, press } from './support/steps.ts';
import { startUpdateFeed } from './support/update-feed.ts';

const LATER = { response: 1 };
/** The server's claim on its folder, which only a clean stop removes. */
const LOCK = /^lock\.\d+$/m;
const FAILED = 'Checking for an update, or downloading it, failed';

test.skip(process.platform !== 'linux', 'Only an AppImage can be stood in for by a script.');

test('an update is checked, downloaded, verified, and installed when the user says so', async ({
  desktop,
}) => {
  const { userData } = desktop;
  const feed = await startUpdateFeed(userData, await realpath(electronProgram()));
  const { app, page, system } = await desktop.launch({ env: feed.env });
  await press(page, 'This computer');
  await system.answer('showMessageBox', LATER);
  // This Electron is not the package's, so it is told what that would know.
  await writeFile(path.join(userData, 'app-update.yml'), 'updaterCacheDirName: hotel-posture-updater');
  await app.evaluate(({ app }, folder) => {
    Object.defineProperty(app, 'isPackaged', { value: true });
    Object.defineProperty(process, 'resourcesPath', { value: folder });
  }, userData);

  /** Checks from the menu, and expects these dialogs and no others. */
  async function expectOutcome(...dialogs: [message: string, detail: string][]) {
    const before = (await system.asked('showMessageBox')).length;
    await chooseInMenu(app, 'Check for updates…');
    await expect
      .poll(async () => (await system.asked('showMessageBox')).slice(before))
      .toMatchObject(
        dialogs.map(([message, detail]) => ({ message, detail: expect.stringContaining(detail) })),
      );
  }
  const downloading: [string, string] = ['Version 99.0.0 is available', 'being downloaded'];
  const ready: [string, string] = ['Version 99.0.0 is ready to install', 'Save your work'];

  await test.step('a feed that is empty or faulty is a failure', async () => {
    await expectOutcome([FAILED, 'lists no version']);
    feed.publish('newest');
    await expectOutcome([FAILED, '"newest"']);
  });

  await test.step('nothing is downloaded that is no newer, is held back, or could not be installed', async () => {
    for (const version of [manifest.version, '0.1.0']) {
      feed.publish(version);
      await expectOutcome(['Hotel Posture is up to date', manifest.version]);
    }
    feed.publish('99.0.0', { stagingPercentage: '0' });
    await expectOutcome(['Version 99.0.0 is available', 'not offered to this computer']);

    feed.publish('99.0.0');
    // As in a deb that another AppImage has started, which must not be overwritten.
    await app.evaluate(() => void (process.env.APPDIR = '/tmp/.mount_browser'));
    await expectOutcome(['Version 99.0.0 is available', 'tar.gz cannot update itself']);
    await app.evaluate((_, folder) => void (process.env.APPDIR = folder), feed.env.APPDIR);

    // The same feed, by a name that only Chromium takes for loopback.
    feed.publish('99.0.0', { at: `http://feed.localhost:${feed.port}/` });
    await expectOutcome(downloading, [FAILED, 'without https']);
    expect(feed.requests.filter((name) => name.endsWith('.AppImage'))).toEqual([]);
  });

  await test.step('a download that does not match its checksum is refused', async () => {
    feed.publish('99.0.0', { served: 'something else' });
    await expectOutcome(downloading, [FAILED, 'does not match its checksum']);
    expect(await feed.downloads()).toEqual([]);
  });

  const seen = path.join(userData, 'seen-by-new-version');
  const content = `#!/bin/sh\nls -A '${userData}/data' > '${seen}.part' && mv '${seen}.part' '${seen}'\n`;

  await test.step('a good one waits, and is fetched only once', async () => {
    feed.publish('99.0.0', { content });
    await expectOutcome(downloading, ready);
    feed.requests.length = 0;
    await expectOutcome(ready);
    expect(feed.requests).toEqual([expect.stringMatching(/\.yml$/)]);
    expect(await readFile(feed.env.APPIMAGE, 'utf8')).toBe('the installed version');
  });

  await test.step('the server has let go of its data before the new version starts', async () => {
    await page.getByLabel('First name').waitFor();
    expect((await readdir(path.join(userData, 'data'))).join('\n')).toMatch(LOCK);
    // The cache is cleared while the question waits.
    await app.evaluate(({ dialog }, folder) => {
      dialog.showMessageBox = async () => {
        process.getBuiltinModule('fs').rmSync(folder, { recursive: true });
        return { response: 0 };
      };
    }, feed.pending);
    await Promise.all([app.waitForEvent('close'), chooseInMenu(app, 'Check for updates…')]);
    expect(await readFile(feed.env.APPIMAGE, 'utf8')).toBe(content);
    await expect.poll(() => readFile(seen, 'utf8').catch(() => '')).toContain('database');
    expect(await readFile(seen, 'utf8')).not.toMatch(LOCK);
  });
  feed.stop();
});
