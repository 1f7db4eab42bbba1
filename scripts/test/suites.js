import { lacksChromium, lacksElectron, lacksPostgres, lacksSamples } from './programs.js';
import { check, onPackedApp, playwright, vitest } from './runners.js';

/**
 * In the order that they run. `lacks` gives the reason to skip one, and `run` gets a folder that is then removed.
 * @type {Record<string, { lacks?: () => string | undefined, run: (scratch: string) => import('./runners.js').Counts }>}
 */
export const SUITES = {
  format: { run: check('oxfmt', '--check') },
  lint: { run: check('oxlint', '--type-aware', '--deny-warnings') },
  types: { run: check('tsc') },
  unused: { run: check('knip') },
  build: { run: check('node', 'scripts/build.js') },
  unit: { run: vitest('unit') },
  'api-embedded': { run: vitest('api-embedded') },
  'api-postgres': { lacks: lacksPostgres, run: vitest('api-postgres') },
  samples: { lacks: lacksSamples, run: vitest('samples') },
  process: { run: vitest('process') },
  faults: { lacks: lacksPostgres, run: vitest('faults') },
  browser: { lacks: lacksChromium, run: playwright('browser') },
  electron: { lacks: lacksElectron, run: onPackedApp(playwright('electron', { ownDesktop: true })) },
  install: { run: check('node', 'scripts/check-install.js', 'pack') },
};
