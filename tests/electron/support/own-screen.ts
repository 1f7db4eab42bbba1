import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';

/**
 * A Linux display for one app, on which its real dialogs are answered with the keyboard and mouse. Whatever the app asks the
 * desktop to open is written down instead.
 */
export async function startOwnScreen(folder: string) {
  const server = spawn(
    'Xvfb',
    ['-displayfd', '1', '-noreset', '-nolisten', 'tcp', '-screen', '0', '1920x1200x24'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  const [display] = await once(server.stdout, 'data');

  const programs = path.join(folder, 'programs');
  const log = path.join(folder, 'opened');
  const downloads = path.join(folder, 'Downloads');
  await mkdir(programs);
  await mkdir(downloads);
  await writeFile(path.join(folder, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  await writeFile(log, '');
  await writeFile(path.join(programs, 'xdg-open'), `#!/bin/sh\nrealpath "$1" >> '${log}'\n`, { mode: 0o755 });

  const env = {
    DISPLAY: `:${String(display).trim()}`,
    HOME: folder,
    XDG_CONFIG_HOME: folder,
    XDG_SESSION_TYPE: 'x11',
    // With no bus, no desktop portal takes the dialogs elsewhere.
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    PATH: [programs, process.env.PATH].join(path.delimiter),
  };
  const xdotool = (...args: string[]) => promisify(execFile)('xdotool', args, { env });
  const findWindow = (title: string) =>
    xdotool('search', '--onlyvisible', '--name', `^${title}$`).then(
      ({ stdout }) => stdout.trim(),
      () => '',
    );

  /** Waits for a dialog, and acts on it until it closes, since one that is still loading drops what it is sent. */
  async function answer(title: string, act: (dialog: string) => Promise<unknown>) {
    let dialog: string;
    await expect.poll(async () => (dialog = await findWindow(title)), `"${title}" opens`).not.toBe('');
    await expect(async () => {
      if (await findWindow(title)) await act(dialog);
      await expect.poll(() => findWindow(title), { message: `"${title}" closes`, timeout: 2000 }).toBe('');
    }).toPass({ timeout: 30_000 });
  }

  return {
    env,
    downloads,
    opened: async () => (await readFile(log, 'utf8')).split('\n').filter(Boolean),
    pressEnterIn: (title: string) =>
      answer(title, (dialog) => xdotool('windowfocus', dialog, 'key', 'Return')),

    /** Takes the proposed name. Enter does nothing in this dialog, so its last button is clicked. */
    acceptSave: () =>
      answer('Save as', async (dialog) => {
        const { stdout } = await xdotool('getwindowgeometry', dialog);
        const [width, height] = /(\d+)x(\d+)/.exec(stdout).slice(1).map(Number);
        const button = [String(width - 40), String(height - 22)];
        await xdotool('mousemove', '--window', dialog, ...button, 'click', '1', 'mousemove', '0', '0');
      }),

    stop: () => void server.kill(),
  };
}
