import { groupBy } from '#contract/group-by.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { batchesOf, letOthersIn } from '#server/platform/database/turns.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { unlessRefused } from '../client.ts';
import { installedApplicationRecord, riskRecord, type VendorRisk } from '../convert.ts';
import { unscannedWarnings, whyUnscanned, type UnscannedCause } from '../unscanned.ts';
import type { StagedAgents } from './agents.ts';
import { readList, requireReadable, type List, type Step } from './read-list.ts';
import { RiskFindings } from './risk-findings.ts';

/** By site id. */
type Unscanned = Map<string, UnscannedCause>;

const BATCH_AGENTS = 500;

/** Reads each site that is scanned, and returns the others. */
async function readRisks(step: Step, agents: StagedAgents, findings: RiskFindings) {
  const { client } = step;
  const sites = groupBy(agents.live, ({ site }) => site);
  const unscanned: Unscanned = new Map();
  // Enough of each site's list to tell whether any record at all could be read.
  const sample: Omit<List<VendorRisk>, 'isShort'> = { rows: [], malformed: [] };

  for (const [done, [site, atSite]] of [...sites].entries()) {
    const report = () => step.report({ step: 'applications', done, total: sites.size });
    const cause = await whyUnscanned(client, site, atSite);
    const list = cause
      ? undefined
      : await unlessRefused(readList('applications', client.risks(site), riskRecord, { ...step, report }));
    if (!list) {
      unscanned.set(site, cause ?? 'refused');
      continue;
    }
    findings.addList(list, atSite, site);
    sample.rows.push(...list.rows.slice(0, 1));
    sample.malformed = sample.malformed.concat(list.malformed);
  }
  requireReadable(sample);
  return unscanned;
}

/** Tries the older list, which covers every site at once, for the sites whose risks were refused. */
async function readRefused(step: Step, { live }: StagedAgents, findings: RiskFindings, unscanned: Unscanned) {
  const refused = live.filter(({ site }) => unscanned.get(site) === 'refused');
  if (refused.length === 0) return;
  const pages = step.client.installedApplications();
  const list = await unlessRefused(readList('applications', pages, installedApplicationRecord, step));
  if (!list) return;
  findings.addList(requireReadable(list), refused);
  for (const { site } of refused) unscanned.delete(site);
}

async function markUnscanned({ db, generation, warn }: Step, agents: StagedAgents, unscanned: Unscanned) {
  const marked = agents.live.filter(({ site, isScanned }) => isScanned && unscanned.has(site));
  for (const batch of batchesOf(marked, () => 1, BATCH_AGENTS)) {
    await db
      .updateTable('sentinelone_agents')
      .set({ is_scanned: false })
      .where('generation', '=', generation)
      .where(
        isAnyOf(
          'id',
          batch.map(({ id }) => id),
        ),
      )
      .execute();
    await letOthersIn();
  }
  const sites = [...unscanned].map(([id, cause]) => ({ name: agents.sites.get(id) || id, cause }));
  for (const warning of unscannedWarnings(sites)) warn(warning);
}

export async function stageApplications(step: Step, agents: StagedAgents): Promise<void> {
  const { db, liveGeneration, warn } = step;
  const findings = new RiskFindings(step, agents);
  const unscanned = await readRisks(step, agents, findings);
  await readRefused(step, agents, findings, unscanned);
  await markUnscanned(step, agents, unscanned);

  const earlier = await db
    .selectFrom('sentinelone_applications')
    .selectAll()
    .where('generation', '=', liveGeneration)
    .where(isAnyOf('agent_id', [...findings.doubtfulIds]))
    .execute();
  for (const row of earlier) findings.add(row);

  const computers = findings.strangerIds.size;
  if (computers > 0) warn(describeProblem('sentinelone_unknown_computers', { count: computers }));
  await insertMany(db, 'sentinelone_applications', [...findings.rows.values()]);
}
