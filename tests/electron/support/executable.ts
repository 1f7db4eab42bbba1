// The packaged program. Its fuses keep a test out of its main process, so it is driven as a user would drive it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { chromium, expect } from '@playwright/test';
import { MIDDAY_ZONE } from '#tests/browser/support/midday.ts';
import { letToastsLeave } from '#tests/browser/support/toasts.ts';
import { environment, flags } from './desktop.ts';

const ARCHIVE = process.env.POSTURE_TEST_APP ?? '';
const BESIDE_RESOURCES = {
  linux: 'hotel-posture',
  win32: 'Hotel Posture.exe',
  darwin: 'MacOS/Hotel Posture',
};

/** Only `npm test -- electron` packs one. */
export const EXECUTABLE = ARCHIVE.endsWith('app.asar')
  ? path.join(ARCHIVE, '../..', BESIDE_RESOURCES[process.platform])
  : undefined;

export async function launchExecutable(userData: string, args: string[], env: Record<string, string>) {
  // macOS would ask before it let this program have the keychain's entry that the other tests' Electron made.
  const ownFlags = ['--remote-debugging-port=0', '--use-mock-keychain'];
  const program = spawn(EXECUTABLE, [...flags(userData, false), ...ownFlags, ...args], {
    env: { ...environment(), TZ: MIDDAY_ZONE, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(program, 'exit');
  let output = '';
  const address = await new Promise<string>((resolve, reject) => {
    program.stderr.on('data', (chunk) => {
      output += chunk;
      const [, found] = /DevTools listening on (\S+)\s/.exec(output) ?? [];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`The app ended as it started:\n${output}`)), reject);
  });

  const [context] = (await chromium.connectOverCDP(address, { timeout: 0 })).contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page', { timeout: 0 }));
  // As generous as the tests' own limit: the first start creates a database.
  page.setDefaultTimeout(150_000);
  const pageErrors: Error[] = [];
  page.on('pageerror', (error) => pageErrors.push(error));
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await letToastsLeave(page);

  return {
    page,
    close: async () => {
      program.kill();
      await exited;
      expect(pageErrors).toEqual([]);
    },
  };
}
