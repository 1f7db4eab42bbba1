import { RISK_LEVELS } from '#contract/calls/sentinelone.ts';
import type { VendorRisk } from '../convert.ts';
import type { ApplicationRow } from '../tables.ts';
import type { Agent, StagedAgents } from './agents.ts';
import type { List, Step } from './read-list.ts';

/** The worst level of each application on each live computer. A console lists many CVEs for one. */
export class RiskFindings {
  readonly rows = new Map<string, ApplicationRow>();
  /** The computers whose records may be incomplete, and which keep their earlier rows. */
  readonly doubtfulIds = new Set<string>();
  readonly strangerIds = new Set<string>();
  readonly #step: Step;
  readonly #listedIds: Set<string>;
  readonly #idsByName: Map<string, string>;

  constructor(step: Step, { live, knownIds }: StagedAgents) {
    this.#step = step;
    this.#listedIds = knownIds;
    this.#idsByName = new Map(live.map(({ id, site, name }) => [`${site} ${name}`, id]));
  }

  /** Adds what a list says of these agents. The older list covers other sites' agents too. */
  addList({ rows, malformed, isShort }: List<VendorRisk>, agents: Agent[], site?: string) {
    const { now } = this.#step;
    const wanted = new Set(agents.map(({ id }) => id));
    if (isShort) for (const id of wanted) this.doubtfulIds.add(id);
    for (const { agentId } of malformed) if (agentId && wanted.has(agentId)) this.doubtfulIds.add(agentId);
    for (const { agentId, computer, name, riskLevel, detectedAt } of rows) {
      if (!riskLevel) continue;
      // That a risk's endpoint id is its agent's id is undocumented, so fall back to the computer's name.
      const id = this.#listedIds.has(agentId) ? agentId : this.#idsByName.get(`${site} ${computer}`);
      if (id === undefined) this.strangerIds.add(agentId);
      else if (wanted.has(id))
        this.add({
          agent_id: id,
          name,
          risk_level: riskLevel,
          detected_at: detectedAt && detectedAt < now ? detectedAt : now,
        });
    }
  }

  add(found: Omit<ApplicationRow, 'generation'>) {
    const key = `${found.agent_id} ${found.name}`;
    const known = this.rows.get(key);
    if (known && RISK_LEVELS.indexOf(known.risk_level) <= RISK_LEVELS.indexOf(found.risk_level)) return;
    this.rows.set(key, { ...found, generation: this.#step.generation });
  }
}
