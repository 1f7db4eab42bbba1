import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { expect, type ElectronApplication } from '@playwright/test';
import { RUN_START } from '#tests/browser/support/midday.ts';
import { startOwnServer } from '#tests/browser/support/once-per-run.ts';
import { addCleanHotel, hearFrom, reportIncident } from '#tests/support/incidents.ts';
import { defineSource, importRows } from '#tests/support/own-sources.ts';
import { test } from './support/desktop.ts';
import {
  closeWindow,
  connectTo,
  expectSignedIn,
  expectWindowShown,
  goTo,
  press,
  turnOn,
} from './support/steps.ts';

let server: Awaited<ReturnType<typeof startOwnServer>>;
test.beforeAll(async () => void (server = await startOwnServer()));
test.afterAll(() => server.stop());

/** The system's notification area is out of a test's reach, so what the app hands to it is recorded. */
async function recordNotifications(app: ElectronApplication) {
  await app.evaluate(({ net, Notification }) => {
    const seen = (globalThis.seen = { shown: [], looks: 0 });
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      seen.shown.push(this);
    };
    const send = net.fetch.bind(net);
    net.fetch = (input, init) => {
      if (String(input.url ?? input).includes('/v1/alerts?')) seen.looks++;
      return send(input, init);
    };
  });
  const look = () =>
    app.evaluate(({ BrowserWindow }) => {
      BrowserWindow.getAllWindows()[0].emit('focus');
      return globalThis.seen.looks;
    });
  return {
    /** A look begins only once the one before has ended, so by the third the first two are done with. */
    async shownSoFar() {
      const looks = await look();
      await expect.poll(look, { intervals: [20] }).toBeGreaterThan(looks + 2);
      return app.evaluate(() => globalThis.seen.shown.map(({ title, body }) => ({ title, body })));
    },
    emit: (event: string, index: number) =>
      app.evaluate((_, { event, index }) => globalThis.seen.shown[index].emit(event), { event, index }),
    support: (is: boolean) =>
      app.evaluate(({ Notification }, is) => void (Notification.isSupported = () => is), is),
  };
}

/** The same for the tray. */
async function recordTray(app: ElectronApplication) {
  await app.evaluate(({ Tray }) => {
    globalThis.tray = {};
    Tray.prototype.setToolTip = (tip) => (globalThis.tray.tip = tip);
    Tray.prototype.setContextMenu = (menu) => (globalThis.tray.items = menu.items);
  });
  return {
    says: (words: string) =>
      expect
        .poll(() => app.evaluate(() => [globalThis.tray.tip, globalThis.tray.items?.[0].label]))
        .toEqual([`Hotel Posture\n${words}`, words]),
    clickCount: () => app.evaluate(() => globalThis.tray.items[0].click()),
  };
}

/** Has the server look at the scores now, and waits for it to hold that many alerts. */
async function raised(count: number) {
  await server.admin.patch('/alerts/settings', { drop_points: 10 });
  await expect.poll(async () => (await server.admin.get('/alerts')).alerts).toHaveLength(count);
}

test('alerts become notifications that open the hotel, all reports go to a folder, and the tray keeps watch', async ({
  desktop,
}) => {
  const { admin, adminEmail } = server;
  const old = await addCleanHotel(admin, 'OLD');
  const ohara = await addCleanHotel(admin, 'OHA', { name: "../O'Hara" });
  const others = [await addCleanHotel(admin, 'B', { name: '<img src=x>' }), await addCleanHotel(admin, 'C')];
  const last = await addCleanHotel(admin, 'D');
  await reportIncident(admin, old, 'lateral-movement');
  await raised(1);

  const { app, page, system } = await desktop.launch();
  const notifications = await recordNotifications(app);
  await connectTo(page, server.url);
  await page.getByLabel('E-mail', { exact: true }).fill(adminEmail);
  await page
    .getByLabel('Code', { exact: true })
    .fill(await server.codeAfter(adminEmail, () => press(page, 'send code')));
  await press(page, 'login');
  await expectSignedIn(page);
  expect(await notifications.shownSoFar()).toEqual([]);

  await test.step('one hotel, then several at once', async () => {
    await reportIncident(admin, ohara, 'lateral-movement');
    await raised(2);
    await hearFrom(
      admin,
      others,
      others.map(({ code }) => `${code},lateral-movement,${new Date().toISOString()},,`),
    );
    await raised(3);
    expect(await notifications.shownSoFar()).toEqual([
      {
        title: "Urgent at ../O'Hara: Lateral movement on OHA",
        body: expect.stringContaining('caps the score at 70'),
      },
      {
        title: '2 new urgent findings',
        body: '‹img src=x›: Lateral movement on B, with a cap of 70\nHotel C: Lateral movement on C, with a cap of 70',
      },
    ]);
    await notifications.emit('click', 1);
    await expect(page.getByRole('heading', { name: 'Needs attention' })).toBeVisible();
    await notifications.emit('click', 0);
    await expect(page.getByRole('combobox', { name: 'Property' })).toHaveValue("../O'HARA");
  });

  await test.step('a source that was added since is named', async () => {
    const checks = [{ name: 'Exposed $t(x)', kind: 'open', severity: 'urgent' }];
    await importRows(admin, await defineSource(admin, { checks }), ['OLD,Exposed $t(x),POS-1']);
    await expect
      .poll(async () => (await notifications.shownSoFar())[2]?.title)
      .toBe('Urgent at Hotel OLD: Exposed $t(x): POS-1');
  });

  await test.step('what the system cannot show waits in the window', async () => {
    await notifications.emit('failed', 1);
    const banner = page.getByRole('alert').filter({ has: page.getByRole('button', { name: 'Dismiss' }) });
    await expect(banner).toContainText('2 new urgent findings <img src=x>: Lateral movement on B');

    await notifications.support(false);
    await reportIncident(admin, last, 'lateral-movement');
    await raised(4);
    expect(await notifications.shownSoFar()).toHaveLength(3);
    await press(page, 'Dismiss');
    await expect(banner).toContainText('Urgent at Hotel D: Lateral movement on D');
    await banner.getByRole('button', { name: 'Open' }).click();
    await expect(page.getByRole('combobox', { name: 'Property' })).toHaveValue('HOTEL D');
    await expect(banner).toBeHidden();
  });

  await test.step('saving every report replaces no file', async () => {
    const folder = path.join(desktop.userData, 'reports');
    const month = RUN_START.toISOString().slice(0, 7);
    const taken = path.join(folder, `report-C-Hotel_C-${month}.pdf`);
    await mkdir(folder);
    await writeFile(taken, 'mine');
    await system.answer('showOpenDialog', { filePaths: [folder] });
    await press(page, "Save every hotel's report");
    await press(page, 'Choose a folder…');
    await expect(page.getByText('Saved: 5 of 5')).toBeVisible();

    expect(await readFile(taken, 'utf8')).toBe('mine');
    expect((await readdir(folder)).map((name) => name.replace(`-${month}`, '')).toSorted()).toEqual([
      'report-B-_img_src_x_.pdf',
      'report-C-Hotel_C (2).pdf',
      'report-C-Hotel_C.pdf',
      'report-D-Hotel_D.pdf',
      'report-OHA-_O_Hara.pdf',
      'report-OLD-Hotel_OLD.pdf',
    ]);
    const byPath = await page.evaluate(
      (folder) => window.hotelPosture.desktop.saveInFolder(folder, 'a.pdf', new Uint8Array(1)),
      folder,
    );
    expect(byPath.problem.code).toBe('call_not_allowed');
  });

  await test.step('an admin sees this computer among the devices', async () => {
    await page.keyboard.press('Escape');
    await goTo(page, 'Users', 'Devices');
    const row = page.getByRole('row').filter({ hasText: 'Desktop app' });
    await expect(row).toContainText(hostname());
    await expect(row).toContainText(await app.evaluate(({ app }) => app.getVersion()));
  });

  const tray = await recordTray(app);
  await test.step('the tray counts the urgent findings, and the closed window comes back', async () => {
    await goTo(page, 'Settings');
    await turnOn(page, 'Stay in the tray');
    await tray.says('6 urgent findings');
    for (const bringBack of [
      () => desktop.startSecond(),
      () => notifications.emit('click', 0),
      tray.clickCount,
    ]) {
      await closeWindow(app);
      await expectWindowShown(app, false);
      await bringBack();
      await expectWindowShown(app, true);
    }
    await expect(page.getByRole('heading', { name: 'Needs attention' })).toBeVisible();
  });

  await test.step('a session that ends in the tray is told once', async () => {
    await notifications.support(true);
    await closeWindow(app);
    const { tokens } = await admin.get('/account/tokens');
    await admin.delete(`/account/tokens/${tokens.find(({ name }) => name.startsWith('Hotel Posture')).pid}`);
    await app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
    await tray.says('Urgent findings unknown: signed out');
    // The page learns of it too, which changes the state again.
    await page.evaluate(() => window.hotelPosture.signOut());
    const titles = await app.evaluate(() => globalThis.seen.shown.map(({ title }) => title));
    expect(titles.slice(3)).toEqual(['Notifications have stopped']);
  });
});
