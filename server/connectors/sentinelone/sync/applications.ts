import { RISK_LEVELS } from '#contract/calls/sentinelone.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { describeProblem, Failure } from '#server/platform/problems/failure.ts';
import { failedWith } from '#server/platform/vendor-http/vendor-failure.ts';
import { installedApplicationRecord, riskRecord, type VendorRisk } from '../convert.ts';
import type { ApplicationRow } from '../tables.ts';
import type { StagedAgents } from './agents.ts';
import { readList, requireReadable, type List, type Step } from './read-list.ts';

/** The statuses for an endpoint that the console, the licence or the token's role lacks. */
const UNAVAILABLE = [403, 404];

/** The worst level of each application on each live computer. A console lists many CVEs for one. */
class Findings {
  readonly rows = new Map<string, ApplicationRow>();
  /** The computers that a malformed record was about. */
  readonly doubtfulIds = new Set<string>();
  readonly strangerIds = new Set<string>();
  readonly #step: Step;
  readonly #liveIds: Set<string>;
  readonly #listedIds: Set<string>;
  readonly #idsByName: Map<string, string>;

  constructor(step: Step, { live, listed }: StagedAgents) {
    this.#step = step;
    this.#liveIds = new Set(live.map(({ id }) => id));
    this.#listedIds = new Set([...this.#liveIds, ...listed.map(({ id }) => id)]);
    this.#idsByName = new Map(live.map(({ id, site, name }) => [`${site} ${name}`, id]));
  }

  addList({ rows, malformed }: List<VendorRisk>, site?: string) {
    for (const { agentId } of malformed) if (agentId) this.doubtfulIds.add(agentId);
    for (const { agentId, computer, name, riskLevel, detectedAt } of rows) {
      if (!riskLevel) continue;
      // That a risk's endpoint id is its agent's id is undocumented, so fall back to the computer's name.
      const id = this.#listedIds.has(agentId) ? agentId : this.#idsByName.get(`${site} ${computer}`);
      if (id === undefined) this.strangerIds.add(agentId);
      else this.add({ agent_id: id, name, risk_level: riskLevel, detected_at: detectedAt ?? this.#step.now });
    }
  }

  add(found: Omit<ApplicationRow, 'generation'>) {
    if (!this.#liveIds.has(found.agent_id)) return;
    const key = `${found.agent_id} ${found.name}`;
    const known = this.rows.get(key);
    if (known && RISK_LEVELS.indexOf(known.risk_level) <= RISK_LEVELS.indexOf(found.risk_level)) return;
    this.rows.set(key, { ...found, generation: this.#step.generation });
  }
}

async function readRisks(step: Step, agents: StagedAgents) {
  const findings = new Findings(step, agents);
  const sites = [...new Set(agents.live.map(({ site }) => site))];
  // Enough of each site's list to tell whether any record at all could be read.
  const sample: List<VendorRisk> = { rows: [], malformed: [] };
  for (const [done, site] of sites.entries()) {
    const report = () => step.report({ step: 'applications', done, total: sites.length });
    const list = await readList('applications', step.client.risks(site), riskRecord, { ...step, report });
    findings.addList(list, site);
    sample.rows.push(...list.rows.slice(0, 1));
    sample.malformed = sample.malformed.concat(list.malformed);
  }
  requireReadable(sample);
  return findings;
}

async function readInstalledApplications(step: Step, agents: StagedAgents) {
  const findings = new Findings(step, agents);
  try {
    const pages = step.client.installedApplications();
    findings.addList(
      requireReadable(await readList('applications', pages, installedApplicationRecord, step)),
    );
    return findings;
  } catch (error) {
    // Going on without them would score every hotel as free of risky applications.
    throw failedWith(error, ...UNAVAILABLE) ? new Failure('sentinelone_no_application_risks') : error;
  }
}

export async function stageApplications(step: Step, agents: StagedAgents): Promise<void> {
  const { db, liveGeneration, warn } = step;
  const findings = await readRisks(step, agents).catch((error: unknown) => {
    if (failedWith(error, ...UNAVAILABLE)) return readInstalledApplications(step, agents);
    throw error;
  });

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
