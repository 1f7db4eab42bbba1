// `npm run bench`: builds the product and the benchmark, then runs it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { prepare } from '../../scripts/start/prepare.js';
import { ROOT } from '../../scripts/start/project.js';
import { lacksChromium, lacksElectron, lacksPostgres } from '../../scripts/test/programs.js';
import { OWN_DESKTOP } from '../../scripts/test/runners.js';

/** As deep as `tests/support`, whose files find the built server from where they lie. */
const OUT = path.join(ROOT, 'test-results/bench');

prepare();
const { build } = await import('vite');
const input = ['main.ts', 'programs/console.ts', 'programs/renewed-console.ts', 'programs/select-one.ts'];
await build({
  root: import.meta.dirname,
  logLevel: 'error',
  build: {
    ssr: true,
    outDir: OUT,
    emptyOutDir: true,
    rolldownOptions: { input, output: { chunkFileNames: '[name]-[hash].js' } },
  },
});

const lacking = { postgres: lacksPostgres(), browser: lacksChromium(), desktop: lacksElectron() };
const hasOwnDesktop = !lacking.desktop && process.platform === 'linux';
const scratch = mkdtempSync(path.join(tmpdir(), 'posture-bench-'));
const [command, ...args] = [
  ...(hasOwnDesktop ? OWN_DESKTOP : []),
  process.execPath,
  path.join(OUT, 'main.js'),
  ...process.argv.slice(2),
];
const { status } = spawnSync(command, args, {
  stdio: 'inherit',
  env: {
    ...process.env,
    BENCH_LACKING: JSON.stringify(lacking),
    POSTURE_TEST_APP: ROOT,
    ...(hasOwnDesktop && { XDG_DATA_HOME: scratch, XDG_RUNTIME_DIR: scratch }),
  },
});
rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
process.exitCode = status ?? 1;
