import { POSTGRES_ONLY } from './postgres-only.js';
import { lacksActionlint, lacksChromium, lacksElectron, lacksPostgres, lacksSamples } from './programs.js';
import { check, onPackedApp, playwright, vitest } from './runners.js';

/**
 * `lacks` gives the reason to skip it, and `run` gets a folder that is then removed.
 * @typedef {object} Suite
 * @property {() => string | undefined} [lacks]
 * @property {(place: import('./runners.js').Place) => Promise<import('./runners.js').Counts>} run
 */

/**
 * Stages run in order. A stage's lanes run side by side, since most suites leave a core idle while they set up or wait.
 * Those that drive a screen have the machine to themselves.
 * @type {Record<string, Suite>[][]}
 */
export const STAGES = [
  [
    {
      format: { run: check('oxfmt', '--check') },
      lint: { run: check('oxlint', '--type-aware', '--deny-warnings') },
    },
    {
      types: { run: check('tsc') },
      unused: { run: check('knip') },
      build: { run: check('node', 'scripts/build.js') },
    },
  ],
  [
    {
      unit: { run: vitest('unit') },
      faults: { lacks: lacksPostgres, run: vitest('faults') },
      samples: { lacks: lacksSamples, run: vitest('samples') },
      'api-embedded': {
        run: (place) => vitest('api-embedded', place.isNamed || lacksPostgres() ? [] : POSTGRES_ONLY)(place),
      },
    },
    {
      'api-postgres': { lacks: lacksPostgres, run: vitest('api-postgres') },
      process: { run: vitest('process') },
      // It builds anew, so it follows whatever runs the built program.
      install: { run: check('node', 'scripts/check-install.js', 'pack') },
      workflow: { lacks: lacksActionlint, run: check('actionlint', '.github/workflows/release.yml') },
    },
  ],
  [{ browser: { lacks: lacksChromium, run: playwright('browser') } }],
  [{ electron: { lacks: lacksElectron, run: onPackedApp(playwright('electron', { ownDesktop: true })) } }],
];

export const SUITE_NAMES = STAGES.flat().flatMap((lane) => Object.keys(lane));
