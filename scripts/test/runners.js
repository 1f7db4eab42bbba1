import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */
/** @typedef {{ isNamed: boolean, scratch: string, succeeds: import('./command.js').Succeeds }} Place */

/**
 * @param {string} file
 * @returns {unknown}
 */
const readReport = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

/**
 * A run that crashes, or finds no test, has failed even though no test did.
 * @param {boolean} succeeded
 * @param {Counts} counts
 */
const judged = (succeeded, counts) =>
  succeeded && counts.passed > 0 ? counts : { ...counts, failed: counts.failed || 1 };

/** A command that counts as one test. */
export const check =
  (/** @type {string[]} */ ...commandLine) =>
  async (/** @type {Place} */ { succeeds }) => {
    const passed = Number(await succeeds(commandLine));
    return { passed, failed: 1 - passed, skipped: 0 };
  };

export const vitest =
  (/** @type {string} */ project, /** @type {string[]} */ leftOut = []) =>
  async (/** @type {Place} */ { scratch, succeeds }) => {
    const file = path.join(scratch, 'report.json');
    const succeeded = await succeeds([
      'vitest',
      'run',
      `--project=${project}`,
      ...leftOut.map((pattern) => `--exclude=${pattern}`),
      '--reporter=default',
      '--reporter=json',
      `--outputFile=${file}`,
    ]);
    const report = /** @type {Record<string, number>} */ (readReport(file));
    const { numTotalTests: all = 0, numPassedTests: passed = 0, numFailedTests: failed = 0 } = report;
    return judged(succeeded, { passed, failed, skipped: all - passed - failed });
  };

/** On Linux: a display, a message bus and an unlocked keyring that are not the user's own. */
const UNLOCK_KEYRING =
  'printf test | gnome-keyring-daemon --unlock --components=secrets; exec xvfb-run -a -s "-screen 0 1920x1200x24" "$@"';
export const OWN_DESKTOP = ['dbus-run-session', '--', 'sh', '-c', UNLOCK_KEYRING, 'sh'];

export const playwright =
  (/** @type {string} */ project, { ownDesktop = false } = {}) =>
  async (/** @type {Place} */ { scratch, succeeds }, env = {}) => {
    const file = path.join(scratch, 'report.json');
    const isWrapped = ownDesktop && process.platform === 'linux';
    const succeeded = await succeeds(
      [
        ...(isWrapped ? OWN_DESKTOP : []),
        'playwright',
        'test',
        `--project=${project}`,
        '--reporter=list,json',
      ],
      {
        ...env,
        PLAYWRIGHT_JSON_OUTPUT_FILE: file,
        ...(isWrapped && { XDG_DATA_HOME: scratch, XDG_RUNTIME_DIR: scratch }),
      },
    );
    const { stats = {} } = /** @type {{ stats?: Record<string, number> }} */ (readReport(file));
    const { expected: passed = 0, unexpected: failed = 0, skipped = 0 } = stats;
    return judged(succeeded, { passed, failed, skipped });
  };

/**
 * Packs the app once, far from the checkout's `node_modules`. Tests start its executable, or give its `app.asar` to an
 * Electron without fuses, whose main process they can reach into.
 * @param {(place: Place, env: Record<string, string>) => Promise<Counts>} run
 */
export const onPackedApp = (run) => async (/** @type {Place} */ place) => {
  const output = path.join(place.scratch, 'packed');
  const archive =
    (await place.succeeds(['node', 'scripts/test/pack-app.js', output])) &&
    readdirSync(output, { recursive: true, encoding: 'utf8' }).find(
      (file) => path.basename(file) === 'app.asar',
    );
  return archive
    ? run(place, { POSTURE_TEST_APP: path.join(output, archive) })
    : { passed: 0, failed: 1, skipped: 0 };
};
