// `npm test`: every check and suite, or those named as arguments. With --no-skips, a skip fails the run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installIfNeeded } from './start/prepare.js';
import { ROOT } from './start/project.js';
import { SUITES } from './test/suites.js';

const { values, positionals } = parseArgs({
  options: { 'no-skips': { type: 'boolean' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !(name in SUITES));
if (unknown) {
  console.error(`There is no suite "${unknown}". There are: ${Object.keys(SUITES).join(', ')}.`);
  process.exit(2);
}

installIfNeeded();
process.chdir(ROOT);
process.env.PATH = [path.join(ROOT, 'node_modules/.bin'), process.env.PATH].join(path.delimiter);

const isChosen = (/** @type {string} */ name) =>
  positionals.length === 0 || positionals.includes(name) || name === 'build';
const total = { passed: 0, failed: 0, skipped: 0 };
const summary = [];

for (const [name, suite] of Object.entries(SUITES).filter(([name]) => isChosen(name))) {
  console.log(`\n── ${name}`);
  const startedAt = performance.now();
  const scratch = mkdtempSync(path.join(tmpdir(), 'posture-suite-'));
  const lacks = suite.lacks?.();
  const { passed, failed, skipped } = lacks ? { passed: 0, failed: 0, skipped: 1 } : suite.run(scratch);
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });

  total.passed += passed;
  total.failed += failed;
  total.skipped += skipped;
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const outcome = `${failed > 0 ? 'FAILED' : 'ok'} in ${seconds} s (passed ${passed}, failed ${failed}, skipped ${skipped})`;
  summary.push(`${name.padEnd(14)}${lacks ? `SKIPPED: ${lacks}` : outcome}`);
}

console.log(
  `\n${summary.join('\n')}\n\n${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`,
);
process.exitCode = total.failed > 0 || (values['no-skips'] && total.skipped > 0) ? 1 : 0;
