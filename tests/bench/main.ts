import { chmod, mkdir, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';
import { heading, sections, tallyOf } from './figures.ts';
import { GROUPS, shortened } from './groups.ts';
import { measureAttestations } from './parts/attestations.ts';
import { measureBrowser } from './parts/browser.ts';
import { measureCalls, measureCallsDuringSync, measureRegionalCalls } from './parts/calls.ts';
import { measureDashboard } from './parts/dashboard.ts';
import { measureDesktop } from './parts/desktop.ts';
import { measureEvidence } from './parts/evidence.ts';
import { measureExplanation } from './parts/explanation.ts';
import { measureFindings } from './parts/findings.ts';
import { measureFirewalls } from './parts/firewalls.ts';
import { measureImport, measureIncidentSync } from './parts/incidents.ts';
import { measureOwnFixes } from './parts/own-fixes.ts';
import { measureOwnImport } from './parts/own-import.ts';
import { measurePack } from './parts/pack.ts';
import { measureParser } from './parts/parser.ts';
import { measurePlans } from './parts/plan.ts';
import { measureStorage } from './parts/storage.ts';
import { measureSyncWaits } from './parts/sync-waits.ts';
import { measureThroughput } from './parts/throughput.ts';
import { measureTrends } from './parts/trends.ts';
import { measureReports, measureRescoring, measureSync, showMemory } from './parts/work.ts';
import { openStage } from './stage.ts';
import { tablesOf, type Result } from './tables.ts';
import { measureYardstick } from './yardstick.ts';

const TABLES = path.join(import.meta.dirname, '../bench.md');

const PARTS = {
  storage: measureStorage,
  trends: measureTrends,
  calls: measureCalls,
  'regional-calls': measureRegionalCalls,
  dashboard: measureDashboard,
  explanation: measureExplanation,
  findings: measureFindings,
  evidence: measureEvidence,
  plan: measurePlans,
  throughput: measureThroughput,
  browser: measureBrowser,
  desktop: measureDesktop,
  rescoring: measureRescoring,
  reports: measureReports,
  sync: measureSync,
  'calls-in-sync': measureCallsDuringSync,
  memory: showMemory,
  pack: measurePack,
  import: measureImport,
  'incident-sync': measureIncidentSync,
  firewalls: measureFirewalls,
  attestations: measureAttestations,
  'own-fixes': measureOwnFixes,
  'own-import': measureOwnImport,
  'sync-waits': measureSyncWaits,
};

const { values: flags, positionals } = parseArgs({
  options: { data: { type: 'string' }, only: { type: 'string', default: '' }, short: { type: 'boolean' } },
  allowPositionals: true,
});
const partNames = ['parser', 'data', ...Object.keys(PARTS)];
const unknown = positionals.find((name) => !(name in GROUPS) && !partNames.includes(name));
if (unknown) {
  console.error(`"${unknown}" is none of: ${[...Object.keys(GROUPS), ...partNames].join(', ')}.`);
  process.exit(2);
}

/** Those that the command line names, or all when it names none of them. */
function chosen(names: string[]) {
  const named = names.filter((name) => positionals.includes(name));
  return named.length > 0 ? named : names;
}

const lacking = JSON.parse(process.env.BENCH_LACKING ?? '{}');
const parts = chosen(partNames);

const results: Result[] = [];

/** The tables are written after each part, so a run that is cut short keeps what it has measured. */
async function runPart(part: string, group: string, measure: () => unknown) {
  const [before, startedAt] = [sections.length, Date.now()];
  await measure();
  const own = sections.slice(before);
  results.push({ part, group, sections: own });
  await writeFile(TABLES, tablesOf(results));

  const tally = tallyOf(own.flatMap(({ figures }) => figures));
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  console.log(`(${part} took ${seconds} s${tally ? `, and ${tally} meet their target` : ''})`);
}

async function measureGroup(name: string, folder: string) {
  const group = flags.short ? shortened(GROUPS[name]) : GROUPS[name];
  heading(group.title);
  if (!group.isEmbedded && lacking.postgres) return console.log(`Not measured: ${lacking.postgres}`);

  const stage = await openStage(
    group,
    path.join(folder, flags.short ? `${name}-short` : name),
    new RegExp(flags.only),
  );
  try {
    for (const part of parts.filter((each) => each in PARTS)) {
      if (lacking[part]) console.log(`Not measured: ${lacking[part]}`);
      else await runPart(part, name, () => PARTS[part](stage));
    }
  } finally {
    await stage.close();
  }
}

const memory = `${Math.round(os.totalmem() / 2 ** 30)} GB`;
console.log(`${os.availableParallelism()} × ${os.cpus()[0]?.model}, ${memory}, Node ${process.version}`);
if (lacking.postgres) console.log(`Times are given without ratios: ${lacking.postgres}`);
else if (parts.some((part) => part !== 'data')) await runPart('select-one', 'this machine', measureYardstick);
if (parts.includes('parser')) await runPart('parser', 'this machine', measureParser);

if (parts.some((part) => part !== 'parser')) {
  const folder = flags.data ? path.resolve(flags.data) : await temporaryFolder();
  await mkdir(folder, { recursive: true });
  // Under root, PostgreSQL runs as another user.
  if (!flags.data) await chmod(folder, 0o711);
  try {
    for (const name of chosen(Object.keys(GROUPS))) await measureGroup(name, folder);
  } finally {
    if (!flags.data) await removeFolder(folder);
  }
}
if (results.length > 0) console.log(`\nThe same as Markdown tables: ${path.relative('.', TABLES)}`);
