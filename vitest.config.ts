import { defineConfig } from 'vitest/config';
import { SHORT_LIVED_FLAGS } from './tests/support/node-flags.ts';

const RUN_FOLDER = process.env.TEST_RUN_FOLDER;

/** `database` names the set-up that prepares the database which each test file gets a copy of. */
const project = (name: string, folder: string, database?: 'embedded' | 'postgres') => ({
  test: {
    name,
    include: [`tests/${folder}/**/*.test.ts`],
    globalSetup: database ? [`tests/support/${database}-setup.ts`] : [],
    // Each file starts a server of its own, so files can share loaded modules, which saves seconds each.
    isolate: false,
    execArgv: SHORT_LIVED_FLAGS,
    // The suites of one `npm test` would otherwise each transform the same source.
    experimental: RUN_FOLDER ? { fsModuleCache: true, fsModuleCachePath: `${RUN_FOLDER}/modules` } : {},
    // Generous, since these only stop a test that hangs: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', 'unit'),
      project('api-embedded', 'api', 'embedded'),
      project('api-postgres', 'api', 'postgres'),
      project('samples', 'samples', 'embedded'),
      project('process', 'process', 'embedded'),
      project('faults', 'faults'),
    ],
  },
});
