/** Converts the simulated world to records of the Management API v2.1. */
import { RISK_LEVELS } from '#contract/calls/sentinelone.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import {
  systemOf,
  versionOf,
  type SimulatedAgent,
  type SimulatedApplication,
  type SimulatedSite,
  type SimulatedThreat,
} from './world.ts';

const ACCOUNT = { accountId: '1700000000000000001', accountName: 'Example Hotels' };
const BASE_SCORES = { critical: '9.80', high: '7.80', medium: '5.50', low: '3.30' };

/** The console writes six fraction digits. */
const time = (date: Date) => date.toISOString().replace('Z', '000Z');
const uuidOf = (agentId: string) => agentId.padStart(32, 'a');

export const isLive = (agent: SimulatedAgent) => !agent.isDecommissioned && !agent.isUninstalled;

export const statusOf = (threat: SimulatedThreat) => (threat.isResolved ? 'resolved' : 'unresolved');

export const siteRecord = (site: SimulatedSite, liveAgents: number) => ({
  ...ACCOUNT,
  id: site.id,
  name: site.name,
  state: site.state ?? 'active',
  healthStatus: true,
  activeLicenses: liveAgents,
  totalLicenses: site.licences ?? 0,
  unlimitedLicenses: site.licences === undefined,
  expiration: null,
  unlimitedExpiration: true,
  registrationToken: `simulated-registration-token-${site.id}`,
});

export function agentRecord(agent: SimulatedAgent, siteName: string | undefined, now: Date) {
  const lastActiveAt = agent.lastActiveAt ?? now;
  const scannedAt = time(new Date(lastActiveAt.getTime() - DAY_MS));
  return {
    ...ACCOUNT,
    id: agent.id,
    uuid: uuidOf(agent.id),
    computerName: agent.name,
    siteId: agent.siteId,
    siteName,
    machineType: agent.type ?? 'desktop',
    osType: 'windows',
    osName: systemOf(agent),
    agentVersion: versionOf(agent),
    scanStatus: 'finished',
    scanFinishedAt: scannedAt,
    scanAbortedAt: null,
    lastSuccessfulScanDate: scannedAt,
    updatedAt: time(lastActiveAt),
    lastActiveDate: time(lastActiveAt),
    isActive: agent.lastActiveAt === undefined,
    isUpToDate: agent.isUpToDate,
    encryptedApplications: agent.isEncrypted,
    userActionsNeeded: agent.needsReboot ? ['reboot_needed'] : [],
    appsVulnerabilityStatus: agent.isUnscanned ? 'not_applicable' : 'up_to_date',
    isDecommissioned: agent.isDecommissioned ?? false,
    isUninstalled: agent.isUninstalled ?? false,
    licenseKey: 'simulated-licence-key',
    ...agent.override,
  };
}

/** One record per CVE: the one that sets the application's level, preceded by a milder one if possible. */
export function riskRecords(application: SimulatedApplication, agent: SimulatedAgent, now: Date) {
  const rank = RISK_LEVELS.indexOf(application.riskLevel);
  return RISK_LEVELS.slice(rank, rank + 2)
    .toReversed()
    .map((level, index) => ({
      id: `${agent.id}${index}`,
      cveId: `CVE-0000-000${index}`,
      severity: level.toUpperCase(),
      baseScore: BASE_SCORES[level],
      application: `${application.name} ${application.version}`,
      applicationName: application.name,
      applicationVersion: application.version,
      applicationVendor: 'Example Software',
      endpointId: agent.id,
      endpointName: agent.name,
      endpointType: agent.type ?? 'desktop',
      osType: 'windows',
      detectionDate: time(application.detectedAt ?? now),
      lastScanDate: time(now),
      status: 'Detected',
      ...(level === application.riskLevel && application.override),
    }));
}

export const installedApplicationRecord = (application: SimulatedApplication, agent: SimulatedAgent) => ({
  id: agent.id,
  name: application.name,
  version: application.version,
  publisher: 'Example Software',
  riskLevel: application.riskLevel,
  agentId: agent.id,
  agentUuid: uuidOf(agent.id),
  agentComputerName: agent.name,
  ...application.override,
});

export function threatRecord(threat: SimulatedThreat, agent: SimulatedAgent, siteName: string | undefined) {
  const site = { siteId: agent.siteId, siteName };
  const actions = threat.isMitigated ? ['kill', 'quarantine'] : [];
  return {
    id: threat.id,
    agentDetectionInfo: { ...ACCOUNT, ...site },
    agentRealtimeInfo: {
      ...ACCOUNT,
      ...site,
      agentId: agent.id,
      agentUuid: uuidOf(agent.id),
      agentComputerName: agent.name,
      agentIsDecommissioned: agent.isDecommissioned ?? false,
    },
    threatInfo: {
      threatId: threat.id,
      threatName: threat.name,
      classification: threat.classification,
      confidenceLevel: 'malicious',
      createdAt: time(threat.detectedAt),
      identifiedAt: time(threat.detectedAt),
      updatedAt: time(threat.updatedAt),
      incidentStatus: statusOf(threat),
      mitigationStatus: threat.isMitigated ? 'mitigated' : 'not_mitigated',
      analystVerdict: threat.isFalsePositive ? 'false_positive' : 'undefined',
    },
    mitigationStatus: actions.map((action) => ({
      action,
      status: 'success',
      lastUpdate: time(threat.updatedAt),
    })),
    ...threat.override,
  };
}
