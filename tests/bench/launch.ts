// No debugger is attached here, since Playwright holds the app at its first line until it is.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { commandLine, electronProgram, environment } from '#tests/electron/support/desktop.ts';
import { removeFolder } from '#tests/support/test-database.ts';
import { CHARTS, SCORES, watchFor } from './stopwatch.ts';

const IN_PAGE = `(${watchFor.toString()})(${JSON.stringify([SCORES, CHARTS])}).then(Date.now)`;

/** Runs in the app's main process. It prints when the charts were painted in a window that shows, and quits. */
const WATCHER = `
  const { app } = require('electron');
  const { once } = require('node:events');
  app.once('browser-window-created', async (_, window) => {
    const shown = once(window, 'show').then(Date.now);
    await once(window.webContents, 'dom-ready');
    const painted = window.webContents.mainFrame.executeJavaScript(${JSON.stringify(IN_PAGE)});
    Promise.all([shown, painted])
      .then((times) => console.log('Painted at ' + Math.max(...times)), console.log)
      .finally(() => app.quit());
  });`;

/** From just before the process is started, to the end of the frame that shows the dashboard's charts. */
export async function timeLaunch(userData: string) {
  const watcher = path.join(userData, 'watcher.cjs');
  await writeFile(watcher, WATCHER);
  // With none of the flags that tests give V8.
  const args = commandLine(userData, true).filter((arg) => !arg.startsWith('--js-flags'));

  const startedAt = Date.now();
  const app = spawn(electronProgram(), ['-r', watcher, ...args], {
    env: environment(),
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [printed] = await Promise.all([text(app.stdout), once(app, 'exit')]);
  const paintedAt = /Painted at (\d+)/.exec(printed)?.[1];
  if (!paintedAt) throw new Error(`The dashboard was not shown:\n${printed}`);
  return Number(paintedAt) - startedAt;
}

/** Chromium's folder for compiled code. */
export const forgetCompiledCode = (userData: string) => removeFolder(path.join(userData, 'Code Cache'));
