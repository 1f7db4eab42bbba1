/** When the app looks, and what it does after a failure. `tests/electron/updates.spec.ts` has the real updater and dialogs. */
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startUpdates } from '#main/updates/updates.ts';

const HOUR_MS = 60 * 60_000;

const { done, outcomes, step } = vi.hoisted(() => {
  const done: string[] = [];
  const outcomes: Record<string, unknown> = {};
  const step = (name: string) => async () => {
    done.push(name);
    if (outcomes[name] instanceof Error) throw outcomes[name];
    return outcomes[name];
  };
  return { done, outcomes, step };
});
vi.mock('electron', () => ({ app: { isPackaged: true, quit: step('quit') } }));
vi.mock('#main/updates/package-kind.ts', () => ({ obstacleToUpdating: () => null }));
vi.mock('#main/updates/update-dialogs.ts', () => ({
  updateDialogs: () => new Proxy({}, { get: (_, name: string) => step(name) }),
}));
vi.mock('#main/updates/feed.ts', () => ({
  Feed: class {
    check = step('check');
    download = step('download');
    install = step('install');
  },
}));

const start = (feedAddress?: string) => startUpdates({ feedAddress, stopServer: step('stopServer') });

async function doneWithin(ms: number) {
  await vi.advanceTimersByTimeAsync(ms);
  await vi.dynamicImportSettled();
  return done.splice(0);
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(process, 'emitWarning').mockReturnValue();
  Object.assign(outcomes, { check: { status: 'newer', version: '9.0.0' }, agreesToRestart: false });
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('without a feed nothing is ever called, and the menu says that updates are off', async () => {
  await start().checkForUpdates();
  expect(await doneWithin(48 * HOUR_MS)).toEqual(['off']);
});

test('a failed check is silent and repeated in an hour, and an update left for later is offered daily', async () => {
  const offer = outcomes.check;
  outcomes.check = new Error('net::ERR_CONNECTION_REFUSED');
  start('https://files.example');
  expect(await doneWithin(10_000)).toEqual(['check']);
  outcomes.check = offer;
  expect(await doneWithin(HOUR_MS)).toEqual(['check', 'download', 'agreesToRestart']);
  expect(await doneWithin(23 * HOUR_MS)).toEqual([]);
  expect(await doneWithin(HOUR_MS)).toEqual(['check', 'download', 'agreesToRestart']);
});

test('a failed install is told, and the app does not stay open without its server', async () => {
  Object.assign(outcomes, { agreesToRestart: true, install: new Error('ENOSPC') });
  start('https://files.example');
  expect((await doneWithin(10_000)).slice(-4)).toEqual(['stopServer', 'install', 'notInstalled', 'quit']);
});
