import type { RiskLevel } from '#contract/calls/sentinelone.ts';

export interface SimulatedSite {
  id: string;
  name: string;
  state?: 'active' | 'expired' | 'deleted';
  /** Unlimited unless given. */
  licences?: number;
  /** Its policy switches application scanning off, so it lists no risk. */
  isScanningOff?: boolean;
}

/** Fields that override the simulator's record, to make it malformed. */
interface Overridable {
  override?: Record<string, unknown>;
}

export const systemOf = ({ type }: Pick<SimulatedAgent, 'type'>) =>
  type === 'server' ? 'Windows Server 2022 Standard' : 'Windows 11 Pro';

export const versionOf = ({ isUpToDate }: Pick<SimulatedAgent, 'isUpToDate'>) =>
  isUpToDate ? '24.2.3.471' : '23.1.4.650';

export interface SimulatedAgent extends Overridable {
  id: string;
  siteId: string;
  name: string;
  type?: 'desktop' | 'laptop' | 'server';
  isEncrypted: boolean;
  isUpToDate: boolean;
  /** Active at this very moment unless given. */
  lastActiveAt?: Date;
  needsReboot?: boolean;
  /** Reports `not_applicable` for its applications, as without the licence. */
  isUnscanned?: boolean;
  isDecommissioned?: boolean;
  isUninstalled?: boolean;
}

export interface SimulatedApplication extends Overridable {
  agentId: string;
  name: string;
  version: string;
  riskLevel: RiskLevel;
  detectedAt?: Date;
}

export interface SimulatedThreat extends Overridable {
  id: string;
  agentId: string;
  name: string;
  classification: string;
  detectedAt: Date;
  /** Advance it with every change, as the console does: incremental reads depend on it. */
  updatedAt: Date;
  isResolved?: boolean;
  isMitigated?: boolean;
  isFalsePositive?: boolean;
}

/** What a simulated console knows. Change it at any time, and the next request sees the change. */
export interface SentinelOneWorld {
  token: string;
  sites: SimulatedSite[];
  agents: SimulatedAgent[];
  applications: SimulatedApplication[];
  threats: SimulatedThreat[];
  /** Lowers the size of a page, so that a short list has several. */
  largestPage?: number;
  /** Leaves this many records out of the start of every list, while its total still counts them. */
  lostRecords?: number;
}

/** An id of the console's kind: 19 digits, which a number cannot hold. */
export const longId = (serial: number) => `18${String(serial).padStart(17, '0')}`;
