import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { expectAlert } from '#tests/browser/support/screen.ts';
import { CODE, EMAIL, PROVIDER_URL, startPlainServer, TOKEN } from '#tests/support/plain-server/server.ts';
import { test } from './support/desktop.ts';
import { chooseInMenu, connectTo, expectSignedIn, hostState, needKeyring, press } from './support/steps.ts';

let server: Awaited<ReturnType<typeof startPlainServer>>;
test.beforeEach(async () => void (server = await startPlainServer()));
test.afterEach(() => server.stop());

async function submit(page: Page, label: string, value: string, button: string) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await press(page, button);
}

async function signIn(page: Page) {
  await submit(page, 'E-mail', EMAIL, 'send code');
  await submit(page, 'Code', CODE, 'login');
  await expectSignedIn(page);
}

test('the sign-in and the window outlast a restart, and the token stays sealed', async ({ desktop }) => {
  const first = await desktop.launch();
  await needKeyring(first.page);

  await test.step('a wrong address says what is wrong with it', async () => {
    await press(first.page, 'Team server');
    for (const [address, cause] of [
      ['not an address', 'not a web address'],
      [server.url.replace('http:', 'https:'), 'does not speak https'],
      [`${server.url}/blog`, 'not as a Hotel Posture server'],
    ]) {
      await submit(first.page, 'Server address', address, 'Connect');
      await expectAlert(first.page, cause);
    }
    await submit(first.page, 'Server address', `${server.url}/v1/`, 'Connect');
  });

  await test.step("a plain server's refusals get the usual words", async () => {
    await submit(first.page, 'E-mail', 'stranger@example.com', 'send code');
    await expect(first.page.getByRole('alert')).toHaveText('This account does not exist.');
    await submit(first.page, 'E-mail', EMAIL, 'send code');
    await submit(first.page, 'Code', '000000', 'login');
    await expect(first.page.getByRole('alert')).toHaveText('Code is not correct or expired');
    expect(server.requests.findLast(({ url }) => url === '/v1/sign/code').body).toEqual({ email: EMAIL });
    // Without it, our own server would take this app for that of release 0.1.0.
    for (const { url, appVersion } of server.requests) expect(appVersion, url).toMatch(/^\d+\.\d+\.\d+/);
  });

  const seenByPage = await first.page.evaluate(
    async ([email, code]) => [
      await window.hotelPosture.verifyCode(email, code),
      await window.hotelPosture.state(),
    ],
    [EMAIL, CODE],
  );
  await expectSignedIn(first.page);
  expect(JSON.stringify(seenByPage)).not.toContain(TOKEN);
  await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1010, 640));
  await expect.poll(() => first.page.evaluate(() => innerWidth)).toBeLessThanOrEqual(1010);
  await first.app.close();
  expect(await desktop.filesHolding(server.url)).toContain('preferences.json');
  expect(await desktop.filesHolding(TOKEN)).toEqual([]);

  const { app, page, system } = await desktop.launch();
  await expectSignedIn(page);
  expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())).toEqual([
    1010, 640,
  ]);

  await test.step('a token that the server no longer takes is dropped', async () => {
    server.token = 'another';
    await page.reload();
    await expect(page).toHaveURL(/\/sign\/in$/);
    await expect.poll(() => readdir(desktop.userData)).not.toContain('tokens.sealed');
  });

  await test.step('below the minimum there is only the link, and another server', async () => {
    const minimum_app = { version: '99.0.0', download_url: 'https://it.example.com/app' };
    const meta = {
      success: true,
      version: '99.0.0',
      features: [],
      time_zone: 'UTC',
      support_email: null,
      minimum_app,
    };
    server.answeredByHand['/v1/meta'] = (response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(meta));
    await page.reload();
    await expect(
      page.getByText(/^It is version [\d.]+, and your server needs 99\.0\.0 or later/),
    ).toBeVisible();
    await press(page, 'Download the new version');
    await expect.poll(() => system.asked('openExternal')).toEqual([minimum_app.download_url]);
    await press(page, 'Change server');
    await expect(page).toHaveURL(/\/welcome$/);
  });
});

test('the menu, the settings and saving a file work with the system', async ({ desktop }) => {
  const { app, page, system } = await desktop.launch();
  await connectTo(page, server.url);
  await signIn(page);
  const menuTitles = () =>
    app.evaluate(({ Menu }) => Menu.getApplicationMenu().items.map(({ label }) => label));

  await chooseInMenu(app, 'Settings…');
  await system.answer('showOpenDialog', { filePaths: [desktop.userData] });
  await press(page, 'Choose folder');
  await expect(page.getByText(desktop.userData)).toBeVisible();

  await test.step('a file is saved where the dialog says, and opened by its handle', async () => {
    const file = path.join(desktop.userData, 'report.pdf');
    const save = () =>
      page.evaluate(() => window.hotelPosture.saveFile('../report.pdf', new Uint8Array([1, 2])));
    const open = (handle: string) =>
      page.evaluate((handle) => window.hotelPosture.desktop.openFile(handle), handle);

    await system.answer('showSaveDialog', { canceled: false, filePath: file });
    const { handle } = await save();
    expect([...(await readFile(file))]).toEqual([1, 2]);
    expect([(await open(handle)).ok, (await open(file)).ok]).toEqual([true, false]);
    expect(await system.asked('openPath')).toEqual([file]);

    await system.answer('showSaveDialog', { canceled: true, filePath: '' });
    expect(await save()).toEqual({ status: 'cancelled' });
    expect(await system.asked('showSaveDialog')).toMatchObject([
      { defaultPath: file, properties: expect.arrayContaining(['showOverwriteConfirmation']) },
      { defaultPath: path.join(desktop.userData, 'report (2).pdf') },
    ]);

    await system.answer('showSaveDialog', {
      canceled: false,
      filePath: path.join(desktop.userData, 'gone/a.pdf'),
    });
    expect(await save()).toMatchObject({ status: 'failed', problem: { code: 'save_folder_missing' } });
  });

  await test.step('a download that is cancelled, cut or refused leaves the folder as it was', async () => {
    const folder = path.join(desktop.userData, 'packs');
    const filePath = path.join(folder, 'pack.zip');
    await mkdir(folder);
    await writeFile(filePath, 'an older pack');
    await system.answer('showSaveDialog', { canceled: false, filePath });

    async function begin() {
      const asked = new Promise((resolve) => (server.answeredByHand['/v1/slow'] = resolve));
      const ended = page.evaluate(() =>
        window.hotelPosture.saveDownload('1', 'pack.zip', { method: 'GET', path: '/slow' }),
      );
      return { response: await asked, ended };
    }
    async function beginToWrite() {
      const { response, ended } = await begin();
      response
        .writeHead(200, { 'content-type': 'application/zip', 'content-disposition': 'attachment' })
        .write('half');
      const contents = async () =>
        Promise.all((await readdir(folder)).map((name) => readFile(path.join(folder, name), 'utf8')));
      await expect.poll(contents).toContain('half');
      return { response, ended };
    }

    const cancelled = await beginToWrite();
    const hungUp = once(cancelled.response, 'close');
    await page.evaluate(() => window.hotelPosture.cancelDownload('1'));
    expect(await cancelled.ended).toEqual({ status: 'cancelled' });
    await hungUp;

    const cut = await beginToWrite();
    cut.response.destroy();
    expect(await cut.ended).toMatchObject({ status: 'failed', problem: { code: 'download_broke_off' } });

    const refused = await begin();
    refused.response.writeHead(429).end(JSON.stringify({ code: 'packs_busy', message: 'Busy' }));
    expect(await refused.ended).toMatchObject({ status: 'failed', problem: { code: 'packs_busy' } });

    expect(await readdir(folder)).toEqual(['pack.zip']);
    expect(await readFile(filePath, 'utf8')).toBe('an older pack');
  });

  await test.step("the menu and dialogs follow the page's language and theme", async () => {
    await page.getByText('Dark').click();
    await page.getByText('Français').click();
    await expect.poll(menuTitles).toContain('Affichage');
    expect(await app.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('dark');

    await system.answer('showMessageBox', { response: 0 });
    await chooseInMenu(app, 'Changer de serveur…');
    await expect(page.getByRole('button', { name: 'Cet ordinateur' })).toBeVisible();
    expect((await system.asked('showMessageBox'))[0].buttons).toEqual(['Changer de serveur', 'Annuler']);
  });

  await app.close();
  const reopened = await desktop.launch();
  await expect(reopened.page.getByRole('button', { name: 'Cet ordinateur' })).toBeVisible();
});

test("with no keyring, a plain server's sign-on link needs a yes and lasts until the app quits", async ({
  desktop,
}) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a keyring.');
  const link = `com.hotelposture.app:/sign/in?sso=${TOKEN}`;
  const { app, page, system } = await desktop.launch({ keyring: false });
  await connectTo(page, server.url);
  await expect(page.getByRole('note')).toContainText('no keyring');

  await desktop.startSecond(link);
  await expectAlert(page, 'not waiting for this link');
  expect(server.requests.filter(({ token }) => token)).toEqual([]);

  async function signOn(response: number) {
    await system.answer('showMessageBox', { response });
    await press(page, 'Single sign-on (SSO)');
    await expect(page.getByText('Continue in your browser')).toBeVisible();
    await desktop.startSecond(link);
  }
  await signOn(1);
  await expectAlert(page, 'did not confirm');
  await signOn(0);
  await expectSignedIn(page);
  expect(await system.asked('openExternal')).toEqual([PROVIDER_URL, PROVIDER_URL]);
  expect((await system.asked('showMessageBox'))[0].message).toBe(`Sign in as ${EMAIL}?`);
  expect(server.faults).toEqual([]);
  await app.close();
  expect(await readdir(desktop.userData)).not.toContain('tokens.sealed');

  await test.step('a link that finds the app closed opens it, and asks to sign in again', async () => {
    const reopened = await desktop.launch({ keyring: false, args: [link] });
    await expectAlert(reopened.page, 'Sign in again');
    expect((await hostState(reopened.page)).signedIn).toBe(false);
  });
});

test('an address that IT has locked is the only way to run', async ({ desktop }) => {
  const policy = path.join(desktop.userData, 'policy.json');
  await writeFile(policy, JSON.stringify({ serverAddress: server.url, locked: true }));
  await writeFile(path.join(desktop.userData, 'preferences.json'), '{"wayToRun": {"mode": "local"}}');
  const { app, page } = await desktop.launch({ args: ['--demo'], env: { POSTURE_POLICY_FILE: policy } });

  await expect(page.getByText('Set by your IT team')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Change server' })).toBeHidden();
  for (const label of ['Change server…', 'Restore…']) {
    await expect(chooseInMenu(app, label)).rejects.toThrow('greyed out');
  }
  await page.evaluate(() => window.hotelPosture.desktop.leaveServer());
  expect(await page.evaluate(() => window.hotelPosture.chooseWayToRun({ mode: 'demo' }))).toMatchObject({
    problem: { code: 'server_locked' },
  });
  await signIn(page);
  expect(await hostState(page)).toMatchObject({ mode: 'team', serverAddress: server.url });
});
