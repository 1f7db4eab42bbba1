import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { ROOT } from './project.js';

const DOWNLOAD_DEADLINE_MS = 5 * 60_000;
/** An app that fails sooner than this never opened, which is how Chromium meets a system that it cannot run on. */
const OPENS_WITHIN_MS = 10_000;

const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** The `electron` package gives its program's path, after downloading it the first time. */
function findElectron() {
  console.error('Opening the desktop app. The first time, this downloads Electron…');
  const { status, stdout } = spawnSync(process.execPath, ['--print', "require('electron')"], {
    cwd: ROOT,
    encoding: 'utf8',
    timeout: DOWNLOAD_DEADLINE_MS,
  });
  const program = status === 0 && stdout.trim().split('\n').at(-1);
  return program && existsSync(program) ? program : null;
}

/** Chromium refuses to start as root with its sandbox on. */
export function sandboxFlags() {
  if (process.getuid?.() !== 0) return [];
  console.error("Running as root, so Chromium's sandbox is off. Prefer an ordinary user.");
  return ['--no-sandbox'];
}

/**
 * Runs the desktop app until it quits. Gives its exit code, or the reason why it could not open.
 * @param {string[]} args
 * @returns {Promise<number | string>}
 */
export async function runDesktopApp(args) {
  if (!hasDisplay()) return 'There is no display';
  const electron = findElectron();
  if (!electron) return 'Electron is not installed, or could not be downloaded';

  const startedAt = performance.now();
  // An editor's terminal may have set this, which would make Electron run as plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const app = spawn(electron, [ROOT, ...sandboxFlags(), ...args], { stdio: 'inherit', env });
  const passOn = () => app.kill();
  process.on('SIGINT', passOn).on('SIGTERM', passOn);

  /** @type {number} */
  const code = await new Promise((resolve) =>
    app.on('error', () => resolve(1)).on('exit', (code) => resolve(code ?? 1)),
  );
  process.off('SIGINT', passOn).off('SIGTERM', passOn);
  if (app.killed) return 0;
  return code !== 0 && performance.now() - startedAt < OPENS_WITHIN_MS
    ? 'Electron could not start here'
    : code;
}
