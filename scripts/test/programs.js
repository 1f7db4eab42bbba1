// Each `lacks…` finds a program, fetching it where it can, and gives the reason when it cannot be had.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const DOWNLOAD_DEADLINE_MS = 3 * 60_000;
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** @param {string[]} names */
function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));
}

/**
 * The last line that a command prints, or nothing when it fails.
 * @param {string} command
 * @param {string[]} args
 */
function answerOf(command, ...args) {
  const { status, stdout } = spawnSync(command, args, { encoding: 'utf8', timeout: DOWNLOAD_DEADLINE_MS });
  return status === 0 ? (stdout.trim().split('\n').at(-1) ?? '') : '';
}

const nodePrints = (/** @type {string} */ expression) => answerOf(process.execPath, '--print', expression);

export function lacksPostgres() {
  const folder = process.env.POSTGRES_BIN_DIR ?? answerOf('pg_config', '--bindir');
  if (['initdb', 'initdb.exe'].some((name) => existsSync(path.join(folder, name)))) return undefined;
  return "PostgreSQL's server programs were not found. Install them, or set POSTGRES_BIN_DIR.";
}

export function lacksChromium() {
  if (process.env.CHROMIUM_PATH || onPath(...CHROMIUM_NAMES)) return undefined;
  answerOf(process.execPath, 'node_modules/@playwright/test/cli.js', 'install', 'chromium');
  if (existsSync(nodePrints("require('@playwright/test').chromium.executablePath()"))) return undefined;
  return 'Chromium is not on the PATH and could not be downloaded. Install it, or set CHROMIUM_PATH.';
}

export function lacksElectron() {
  if (!existsSync(nodePrints("require('electron')"))) {
    return 'Electron could not be downloaded. Set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds one.';
  }
  if (process.platform !== 'linux') return undefined;
  const missing = ['xvfb-run', 'xdotool', 'dbus-run-session', 'gnome-keyring-daemon'].filter(
    (name) => !onPath(name),
  );
  return missing.length > 0
    ? `It needs a display and a keyring of its own. Install ${missing.join(', ')}.`
    : undefined;
}

export const lacksActionlint = () =>
  onPath('actionlint', 'actionlint.exe') ? undefined : 'actionlint is not on the PATH. Install it.';

export function lacksSamples() {
  const folder = process.env.VENDOR_SAMPLES_DIR;
  return folder && existsSync(folder)
    ? undefined
    : "VENDOR_SAMPLES_DIR does not name a folder of the vendors' public samples.";
}
