// This runs before anything is installed, so it uses Node's own modules only.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { PARTS, ROOT } from './project.js';

const SHARED_SOURCES = ['contract', 'resources', 'package.json', 'package-lock.json'];

/**
 * When a file, or anything in a folder, last changed. It is 0 for one that is missing.
 * @param {string} entry
 * @returns {number}
 */
function changedAt(entry) {
  const found = statSync(entry, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found?.mtimeMs ?? 0;
  return Math.max(found.mtimeMs, ...readdirSync(entry).map((name) => changedAt(path.join(entry, name))));
}

/** The parts that were never built, or whose sources have changed since. */
export function staleParts(root = ROOT) {
  const changed = (/** @type {string} */ entry) => changedAt(path.join(root, entry));
  const sharedChange = Math.max(...SHARED_SOURCES.map(changed));
  return Object.entries(PARTS)
    .filter(([part, output]) => changed(output) < Math.max(changed(part), sharedChange))
    .map(([part]) => part);
}

/** @param {string} file */
function packagesIn(file) {
  /** @type {unknown} */
  const lock = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  return (
    /** @type {{ packages?: Record<string, { version?: string; optional?: boolean }> }} */ (lock).packages ??
    {}
  );
}

/** Compares the lock file with npm's record of what it installed. */
export function needsInstall(root = ROOT) {
  const installed = packagesIn(path.join(root, 'node_modules/.package-lock.json'));
  return Object.entries(packagesIn(path.join(root, 'package-lock.json'))).some(
    ([name, { version, optional }]) => name !== '' && !optional && installed[name]?.version !== version,
  );
}

/**
 * Standard output is left to the command that the user asked for, whose last line may be a token.
 * @param {string} doing
 * @param {string} command
 * @param {string[]} args
 */
function step(doing, command, args) {
  console.error(`${doing}…`);
  const shell = command === 'npm' && process.platform === 'win32';
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], shell });
  if (status === 0) return;
  console.error(`${doing} failed${error ? `: ${error.message}` : '. The cause is above.'}`);
  process.exit(1);
}

export function installIfNeeded() {
  if (needsInstall())
    step('Installing packages', 'npm', ['install', '--no-save', '--include=dev', '--loglevel=error']);
}

/** Installs and builds what is missing or out of date. A packed copy comes built, and has no sources. */
export function prepare() {
  if (!existsSync(path.join(ROOT, 'server/vite.config.ts'))) return;
  installIfNeeded();
  const stale = staleParts();
  if (stale.length > 0) step('Building', process.execPath, [path.join(ROOT, 'scripts/build.js'), ...stale]);
}
