import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { _electron, test as base, expect, type ElectronApplication } from '@playwright/test';
import { MIDDAY_ZONE } from '#tests/browser/support/midday.ts';
import { letToastsLeave } from '#tests/browser/support/toasts.ts';
import { SHORT_LIVED_FLAGS } from '#tests/support/node-flags.ts';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';

const ROOT = path.join(import.meta.dirname, '../../..');

/** The built project, or a packed `app.asar`. */
const APP = process.env.POSTURE_TEST_APP || ROOT;

/** The `electron` package gives the path of its program. */
export const electronProgram = (): string => createRequire(import.meta.url)('electron');

export const environment = () => ({
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:POSTURE_|ELECTRON_RUN_AS_NODE)|_PROXY$/i.test(name)),
  ),
  POSTURE_TIME_ZONE: MIDDAY_ZONE,
});

export const flags = (userData: string, keyring: boolean) => [
  `--user-data-dir=${userData}`,
  `--password-store=${keyring ? 'gnome-libsecret' : 'basic'}`,
  '--lang=en-US',
  `--js-flags=${SHORT_LIVED_FLAGS.join(' ')}`,
  '--disable-gpu',
  '--disable-background-networking',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export const commandLine = (userData: string, keyring: boolean) => [APP, ...flags(userData, keyring)];

/**
 * Native dialogs and other programs are out of a test's reach. What the app asks of them is recorded
 * instead, and a dialog gets the next answer that the test has left for it. The last one is repeated.
 */
async function takeOverSystem(app: ElectronApplication) {
  await app.evaluate(({ dialog, shell }) => {
    const system = (globalThis.system = { asked: {}, answers: {} });
    const record = (owner, name: string) => {
      system.asked[name] = [];
      owner[name] = async (...args) => {
        system.asked[name].push(args.at(-1));
        const answers = system.answers[name] ?? [];
        return answers.length > 1 ? answers.shift() : answers[0];
      };
    };
    for (const name of ['showSaveDialog', 'showOpenDialog', 'showMessageBox']) record(dialog, name);
    for (const name of ['openExternal', 'openPath', 'showItemInFolder']) record(shell, name);
  });
  return {
    asked: (name: string) => app.evaluate((_, name) => globalThis.system.asked[name], name),
    answer: (name: string, ...values: unknown[]) =>
      app.evaluate((_, answer) => void Object.assign(globalThis.system.answers, answer), { [name]: values }),
  };
}

export function desktopIn(userData: string) {
  const running = new Set<ElectronApplication>();
  const pageErrors: Error[] = [];

  return {
    userData,
    pageErrors,

    async launch({ keyring = true, args = [] as string[], env = {} } = {}) {
      const app = await _electron.launch({
        // Given no path, Playwright would hide the keyring from the app.
        executablePath: electronProgram(),
        args: [...commandLine(userData, keyring), ...args],
        env: { ...environment(), ...env },
        // A plain v1 server names no zone, so its days are the computer's. On Windows, `TZ` would not set that.
        timezoneId: MIDDAY_ZONE,
        colorScheme: null,
        timeout: 0,
      });
      running.add(app);
      app.on('close', () => running.delete(app));
      const page = await app.firstWindow({ timeout: 0 });
      // As generous as the tests' own limit: the first start creates a database.
      page.setDefaultTimeout(150_000);
      page.on('pageerror', (error) => pageErrors.push(error));
      await page.emulateMedia({ reducedMotion: 'reduce' });
      await letToastsLeave(page);
      await page.getByRole('heading', { level: 1 }).waitFor();
      return { app, page, system: await takeOverSystem(app) };
    },

    /** Starts the app again, as the system does for a link. Gives the exit code of that second process. */
    async startSecond(...args: string[]) {
      const second = spawn(electronProgram(), [...commandLine(userData, false), ...args], {
        env: environment(),
        stdio: 'ignore',
      });
      return (await once(second, 'exit'))[0];
    },

    /** The files in the app's folder that hold `secret` as it is. */
    async filesHolding(secret: string) {
      const entries = await readdir(userData, { recursive: true, withFileTypes: true });
      const found: string[] = [];
      for (const entry of entries.filter((each) => each.isFile())) {
        const content = await readFile(path.join(entry.parentPath, entry.name));
        if (content.includes(secret) || content.includes(secret, 0, 'utf16le')) found.push(entry.name);
      }
      return found;
    },

    closeAll: () => Promise.all([...running].map((app) => app.close())),
  };
}

export const test = base.extend<{ desktop: ReturnType<typeof desktopIn> }>({
  async desktop({}, use) {
    const desktop = desktopIn(await temporaryFolder());
    await use(desktop);
    await desktop.closeAll();
    await removeFolder(desktop.userData);
    expect(desktop.pageErrors).toEqual([]);
  },
});
