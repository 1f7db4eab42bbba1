import type { FindingKeys } from '#server/engine/inspection.ts';
import type { AgentFact, ApplicationFact, SentinelOneFacts, ThreatFact } from './levels.ts';

export interface StoredAgent extends AgentFact {
  /** The vendor's id for its site. */
  site: string;
  name: string;
  type: string;
  system: string;
  version: string;
  unencryptedSince: Date | null;
  outdatedSince: Date | null;
}

/** The facts, plus the fields needed to name and date a finding, and to describe a machine. */
export interface StoredFacts extends SentinelOneFacts {
  agents: StoredAgent[];
  applications: (ApplicationFact & { detectedAt: Date })[];
  threats: (ThreatFact & { site: string; name: string; computer: string })[];
}

export const outOfDateSince = (agent: StoredAgent) => agent.outdatedSince ?? agent.lastActiveAt;

// A fault that is fixed and comes back gets a new key, so no earlier dispute covers it.
export const diskKey = (agent: StoredAgent) => `disk:${agent.id}:${agent.unencryptedSince?.getTime()}`;
export const versionKey = (agent: StoredAgent) => `version:${agent.id}:${outOfDateSince(agent)?.getTime()}`;
export const applicationKey = ({ agentId, name }: ApplicationFact) => `application:${agentId}:${name}`;
export const threatKey = ({ id }: ThreatFact) => `threat:${id}`;
export const threatIdIn = (key: string) =>
  key.startsWith('threat:') ? key.slice('threat:'.length) : undefined;

function correctAgent(agent: StoredAgent, keys: FindingKeys, asOf: Date): StoredAgent {
  const encrypted = !agent.isEncrypted && keys.has(diskKey(agent)) ? { ...agent, isEncrypted: true } : agent;
  return keys.has(versionKey(agent)) ? { ...encrypted, isUpToDate: true, lastActiveAt: asOf } : encrypted;
}

function correct(facts: StoredFacts, keys: FindingKeys, asOf: Date, ofThreat: Partial<ThreatFact>) {
  if (keys.size === 0) return facts;
  return {
    ...facts,
    agents: facts.agents.map((agent) => correctAgent(agent, keys, asOf)),
    applications: facts.applications.filter((application) => !keys.has(applicationKey(application))),
    threats: facts.threats.map((threat) =>
      keys.has(threatKey(threat)) ? { ...threat, ...ofThreat } : threat,
    ),
  };
}

/** A resolved threat did happen, so it goes on fading. */
export const afterFixes = (facts: StoredFacts, fixed: FindingKeys, asOf: Date): StoredFacts =>
  correct(facts, fixed, asOf, { isResolved: true });

export const withoutFalsePositives = (facts: StoredFacts, keys: FindingKeys, asOf: Date): StoredFacts =>
  correct(facts, keys, asOf, { isFalsePositive: true });
