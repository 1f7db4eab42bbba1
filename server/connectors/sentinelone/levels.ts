import { RISK_LEVELS, type RiskLevel } from '#contract/calls/sentinelone.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import {
  eventMeasure,
  fadedMeasure,
  measureEach,
  shareMeasure,
  windowOf,
  type LevelContext,
} from '#server/scoring/measures.ts';
import type { Levels } from '#server/scoring/types.ts';

export const LIVE_RANSOMWARE_CAP = 40;
const APPLICATION_CATEGORY = 'application-risk-level';

const THREAT_CLASSES = ['ransomware', 'trojan', 'worm', 'virus', 'downloader', 'hacktool'] as const;
export type ThreatClass = (typeof THREAT_CLASSES)[number];

export interface AgentFact {
  id: string;
  isEncrypted: boolean;
  /** Whether the agent's own version is current. */
  isUpToDate: boolean;
  lastActiveAt: Date | null;
  hasPendingActions: boolean;
  /** False when its applications are not scanned. */
  isScanned?: boolean;
}

/** One risky application on one computer. */
export interface ApplicationFact {
  agentId: string;
  name: string;
  riskLevel: RiskLevel;
}

export interface ThreatFact {
  id: string;
  agentId: string | null;
  /** As the vendor names it. */
  classification: string;
  detectedAt: Date;
  isResolved: boolean;
  isMitigated: boolean;
  isFalsePositive: boolean;
}

export interface SentinelOneFacts {
  /** Live agents only: neither decommissioned nor uninstalled. */
  agents: AgentFact[];
  applications: ApplicationFact[];
  threats: ThreatFact[];
  /** Most of its agents vanished at once, and have not come back. */
  hasLostAgents?: boolean;
}

export function classOf(classification: string): ThreatClass {
  const word = classification.trim().toLowerCase();
  if (word === 'pua' || word === 'adware') return 'hacktool';
  return THREAT_CLASSES.find((known) => known === word) ?? 'virus';
}

export const isDormant = ({ lastActiveAt }: AgentFact, windowStart: Date) =>
  lastActiveAt !== null && lastActiveAt < windowStart;

/** An agent that was not seen during the whole window counts as out of date. */
export const isOutOfDate = (agent: AgentFact, windowStart: Date) =>
  !agent.isUpToDate || isDormant(agent, windowStart);

/** Removing the agent does not clean the machine, so its ransomware stays live until it leaves the window. */
export const isLiveRansomware = (
  threat: ThreatFact,
  liveIds: ReadonlySet<string | null>,
  windowStart: Date,
) =>
  classOf(threat.classification) === 'ransomware' &&
  !threat.isMitigated &&
  (liveIds.has(threat.agentId) || threat.detectedAt >= windowStart);

/** Risks are a share of these, since a computer that is not scanned is not known to be clean. */
function countScanned(agents: AgentFact[], applications: ApplicationFact[]) {
  const withRisk = new Set(applications.map(({ agentId }) => agentId));
  return agents.filter(({ id, isScanned = true }) => isScanned || withRisk.has(id)).length;
}

function agentsAtRisk(applications: ApplicationFact[], level: RiskLevel) {
  const asBadOrWorse = RISK_LEVELS.slice(0, RISK_LEVELS.indexOf(level) + 1);
  const atRisk = applications.filter(({ riskLevel }) => asBadOrWorse.includes(riskLevel));
  return new Set(atRisk.map(({ agentId }) => agentId)).size;
}

export function levelsOf(facts: SentinelOneFacts, context: LevelContext): Levels {
  const { agents } = facts;
  const windowStart = context.calendar.startOf(windowOf(context).first);
  const liveIds = new Set<string | null>(agents.map(({ id }) => id));
  const share = (count: number) => shareMeasure(count, agents.length);

  const encrypted = agents.filter((agent) => agent.isEncrypted).length;
  const outOfDate = agents.filter((agent) => isOutOfDate(agent, windowStart)).length;
  const applications = facts.applications.filter(({ agentId }) => liveIds.has(agentId));
  const threats = facts.threats.filter(
    (threat) => !threat.isFalsePositive && (!threat.isResolved || threat.detectedAt >= windowStart),
  );
  const open = threats.filter((threat) => !threat.isResolved);
  const detectionsOf = (wanted: ThreatClass) =>
    threats.filter((threat) => classOf(threat.classification) === wanted).map((threat) => threat.detectedAt);
  const hasLiveRansomware = open.some((threat) => isLiveRansomware(threat, liveIds, windowStart));
  const scanned = countScanned(agents, applications);
  // A few scanned computers cannot vouch for the many that are not.
  const isMeasured = scanned >= agents.length / 2;

  return {
    measures: {
      diskEncrypted: share(encrypted),
      diskNotEncrypted: share(agents.length - encrypted),
      upToDate: share(agents.length - outOfDate),
      outOfDate: share(outOfDate),
      notResolved: eventMeasure(open.length, context.size),
      ...measureEach(THREAT_CLASSES, (threatClass) => fadedMeasure(detectionsOf(threatClass), context)),
      ...(isMeasured &&
        measureEach(RISK_LEVELS, (level) => shareMeasure(agentsAtRisk(applications, level), scanned))),
    },
    ...(!isMeasured && { notMeasured: [APPLICATION_CATEGORY] }),
    ...(facts.hasLostAgents && { withholdsQuests: true }),
    cap: hasLiveRansomware ? LIVE_RANSOMWARE_CAP : NO_CAP,
    figures: {
      agents: agents.length,
      threats: threats.length,
      ...(isMeasured && { risk: applications.length }),
      encrypted_disk: encrypted,
      out_of_date: outOfDate,
      pending_actions: agents.filter((agent) => agent.hasPendingActions).length,
    },
  };
}
