import path from 'node:path';
import { expect } from '@playwright/test';
import { startPlainServer } from '#tests/support/plain-server/server.ts';
import { test } from './support/desktop.ts';
import { connectTo, hostState } from './support/steps.ts';

test('the page is confined to itself and the bridge', async ({ desktop }) => {
  const server = await startPlainServer();
  const { app, page, system } = await desktop.launch();
  await connectTo(page, server.url);
  await page.evaluate(() => window.hotelPosture.verifyCode('ada@example.com', '246810'));
  await expect(page).toHaveURL('app://hotel-posture/dashboard');

  await test.step('it is sandboxed, with no Node and no permissions', async () => {
    const preferences = await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  });

  await test.step('the spelling checker has no dictionary to download', async () => {
    const languages = await app.evaluate(({ session }) => session.defaultSession.getSpellCheckerLanguages());
    // macOS has dictionaries of its own.
    if (process.platform !== 'darwin') expect(languages).toEqual([]);
  });

  await test.step('it runs no inline script and connects to nothing', async () => {
    const result = await page.evaluate(async (url) => {
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.hasRun = true' }));
      const fetched = await fetch(url, { mode: 'no-cors' }).catch(() => null);
      return { hasRun: window.hasRun, fetched };
    }, `${server.url}/from-the-page`);
    expect(result).toEqual({ hasRun: undefined, fetched: null });
  });

  await test.step('the proxy reaches only /v1, not /sign, and follows no redirect', async () => {
    const request = (path: string) =>
      page.evaluate((path) => window.hotelPosture.request({ method: 'GET', path }), path);
    for (const path of ['/sign/sso', '/users/../sign/sso', '/../outside', `${server.url}/outside`]) {
      expect(await request(path)).toMatchObject({ status: null, problem: { code: 'call_not_allowed' } });
    }
    server.redirects['/v1/moved'] = '/elsewhere';
    expect(await request('/moved')).toMatchObject({ status: null, problem: { code: 'server_redirects' } });
    await system.answer('showSaveDialog', {
      canceled: false,
      filePath: path.join(desktop.userData, 'a.zip'),
    });
    const download = (path: string) =>
      page.evaluate((path) => window.hotelPosture.saveDownload('1', 'a.zip', { method: 'GET', path }), path);
    expect(await download('/sign/sso')).toMatchObject({ problem: { code: 'call_not_allowed' } });
    expect(await download('/moved')).toMatchObject({ problem: { code: 'server_redirects' } });
    expect(await request('/users/me')).toMatchObject({ status: 200 });
  });

  await test.step('malformed arguments are refused', async () => {
    const withHeaders = { method: 'GET', path: '/users/me', headers: { host: 'example.com' } };
    await expect(
      page.evaluate((request) => window.hotelPosture.request(request), withHeaders),
    ).rejects.toThrow(/malformed/);
    await expect(page.evaluate(() => window.hotelPosture.saveFile('a.pdf', 'text'))).rejects.toThrow(
      /malformed/,
    );
  });

  await test.step('another window is refused, even on the same page with the same preload', async () => {
    const preload = path.join(await app.evaluate(({ app }) => app.getAppPath()), 'dist/preload/index.cjs');
    const answer = await app.evaluate(async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL('app://hotel-posture/missing.txt');
      const result = await other.webContents.executeJavaScript('hotelPosture.state().catch(String)');
      other.destroy();
      return result;
    }, preload);
    expect(answer).toContain('unknown sender');
  });

  await test.step('it goes nowhere else, and only https and mailto links open outside', async () => {
    const secure = server.url.replace('http:', 'https:');
    await page.evaluate(
      async ([url, secure]) => {
        window.open(`${url}/in-a-window`);
        await window.hotelPosture.openExternal(`${url}/outside`);
        await window.hotelPosture.openExternal('mailto:help@example.com');
        window.open(`${secure}/window`);
        location.assign(`${secure}/page`);
      },
      [server.url, secure],
    );
    await expect
      .poll(() => system.asked('openExternal'))
      .toEqual(['mailto:help@example.com', `${secure}/window`, `${secure}/page`]);
    expect(app.windows().map((each) => each.url())).toEqual(['app://hotel-posture/dashboard']);
    expect((await hostState(page)).signedIn).toBe(true);
  });

  expect(server.requests.filter(({ url }) => !url.startsWith('/v1/') || url.includes('sso'))).toEqual([]);
  server.stop();
});
