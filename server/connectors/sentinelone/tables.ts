import type { RiskLevel } from '#contract/calls/sentinelone.ts';

interface Staged {
  generation: number;
}

interface LicenceRow extends Staged {
  site: string;
  active: number;
  allowed: number | null;
}

export interface AgentRow extends Staged {
  id: string;
  site: string;
  uuid: string;
  name: string;
  type: string;
  system: string;
  version: string;
  unencrypted_since: Date | null;
  outdated_since: Date | null;
  has_pending_actions: boolean;
  is_scanned: boolean;
  last_active_at: Date | null;
  updated_at: Date | null;
  last_scan_at: Date | null;
}

/** What an agent carries from one sync to the next. */
export const AGENT_HISTORY = ['id', 'site', 'unencrypted_since', 'outdated_since', 'last_active_at'] as const;
export type AgentHistory = Pick<AgentRow, (typeof AGENT_HISTORY)[number]>;

export interface ApplicationRow extends Staged {
  agent_id: string;
  name: string;
  risk_level: RiskLevel;
  detected_at: Date;
}

export interface ThreatRow {
  id: string;
  site: string;
  agent_id: string | null;
  computer: string;
  name: string;
  classification: string;
  action: string;
  detected_at: Date;
  is_resolved: boolean;
  is_mitigated: boolean;
  is_false_positive: boolean;
  future_date: Date | null;
}

interface AgentLossRow {
  property_id: number;
  agents_before: number;
  agents_left: number;
  noticed_at: Date;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    sentinelone_licences: LicenceRow;
    sentinelone_agents: AgentRow;
    sentinelone_missing_agents: AgentHistory & { missing_since: Date };
    sentinelone_applications: ApplicationRow;
    sentinelone_agent_losses: AgentLossRow;
    sentinelone_threats: ThreatRow;
    sentinelone_staged_threats: ThreatRow & Staged;
  }
}
