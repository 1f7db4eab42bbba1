// `npm test`: every check and suite, or those named as arguments. With --no-skips, a skip fails the run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installIfNeeded } from './start/prepare.js';
import { ROOT } from './start/project.js';
import { commandRunner } from './test/command.js';
import { STAGES, SUITE_NAMES } from './test/suites.js';

const { values, positionals } = parseArgs({
  options: { 'no-skips': { type: 'boolean' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !SUITE_NAMES.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". There are: ${SUITE_NAMES.join(', ')}.`);
  process.exit(2);
}

installIfNeeded();
process.chdir(ROOT);
process.env.PATH = [path.join(ROOT, 'node_modules/.bin'), process.env.PATH].join(path.delimiter);
const runFolder = mkdtempSync(path.join(tmpdir(), 'posture-run-'));
process.env.TEST_RUN_FOLDER = runFolder;

const isChosen = (/** @type {string} */ name) =>
  positionals.length === 0 || positionals.includes(name) || name === 'build';
const total = { passed: 0, failed: 0, skipped: 0 };
/** @type {Map<string, string>} */
const outcomes = new Map();

/**
 * @param {string} name
 * @param {import('./test/suites.js').Suite} suite
 * @param {import('./test/command.js').Succeeds} succeeds
 */
async function runSuite(name, suite, succeeds) {
  const startedAt = performance.now();
  const scratch = mkdtempSync(path.join(tmpdir(), 'posture-suite-'));
  const lacks = suite.lacks?.();
  const { passed, failed, skipped } = lacks
    ? { passed: 0, failed: 0, skipped: 1 }
    : await suite.run({ isNamed: positionals.includes(name), scratch, succeeds });
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });

  total.passed += passed;
  total.failed += failed;
  total.skipped += skipped;
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const outcome = `${failed > 0 ? 'FAILED' : 'ok'} in ${seconds} s (passed ${passed}, failed ${failed}, skipped ${skipped})`;
  outcomes.set(name, lacks ? `SKIPPED: ${lacks}` : outcome);
}

for (const stage of STAGES) {
  const lanes = stage
    .map((lane) => Object.entries(lane).filter(([name]) => isChosen(name)))
    .filter((lane) => lane.length > 0);
  // The first lane prints as it goes, and the others once the stage is over.
  const heldOutput = await Promise.all(
    lanes.map(async (lane, index) => {
      /** @type {Buffer[] | undefined} */
      const held = index > 0 ? [] : undefined;
      for (const [name, suite] of lane) {
        const heading = Buffer.from(`\n── ${name}\n`);
        if (held) held.push(heading);
        else process.stdout.write(heading);
        await runSuite(name, suite, commandRunner(held));
      }
      return held ?? [];
    }),
  );
  process.stdout.write(Buffer.concat(heldOutput.flat()));
}
rmSync(runFolder, { recursive: true, force: true, maxRetries: 3 });

const summary = SUITE_NAMES.filter(isChosen).map((name) => `${name.padEnd(14)}${outcomes.get(name)}`);
console.log(
  `\n${summary.join('\n')}\n\n${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`,
);
process.exitCode = total.failed > 0 || (values['no-skips'] && total.skipped > 0) ? 1 : 0;
