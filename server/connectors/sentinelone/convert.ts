/** Schemas from the console's records to ours. Fields not named here, secrets among them, are dropped. */
import { z } from 'zod';
import { RISK_LEVELS } from '#contract/calls/sentinelone.ts';
import { storable } from '#server/platform/database/sql.ts';

const LONGEST_TEXT = 500;

const text = z.string().transform((value) => storable(value.slice(0, LONGEST_TEXT)));
const textOrBlank = text.nullish().transform((value) => value ?? '');
/** Ids are too long for a number, so one that arrives as a number has already lost digits. */
const vendorId = z.string().regex(/^[\w.:-]{1,100}$/);
const flag = z
  .boolean()
  .nullish()
  .transform((value) => value === true);
const licences = z.int32().min(0).nullish();

const time = z.iso
  .datetime({ offset: true, local: true })
  .transform((value) => new Date(/(?:Z|[+-]\d\d:\d\d)$/.test(value) ? value : `${value}Z`))
  .refine((date) => date.getUTCFullYear() >= 1970 && date.getUTCFullYear() <= 9999);
/** For times that are only displayed: an invalid one is no reason to skip its record. */
const shownTime = time.nullable().catch(null);

export const siteRecord = z
  .object({
    id: vendorId,
    name: text.nullish(),
    state: z.string().nullish(),
    activeLicenses: licences,
    totalLicenses: licences,
    unlimitedLicenses: flag,
  })
  .transform((site) => ({
    id: site.id,
    name: site.name || site.id,
    isDeleted: site.state === 'deleted',
    // The console's own `healthStatus` is obsolete and always true.
    isHealthy: (site.state ?? 'active') === 'active',
    activeLicences: site.activeLicenses ?? 0,
    allowedLicences: site.unlimitedLicenses ? null : (site.totalLicenses ?? null),
  }));

export const agentRecord = z
  .object({
    id: vendorId,
    siteId: vendorId,
    siteName: textOrBlank,
    uuid: textOrBlank,
    computerName: textOrBlank,
    machineType: textOrBlank,
    osName: textOrBlank,
    osType: textOrBlank,
    agentVersion: textOrBlank.catch(''),
    encryptedApplications: flag,
    isUpToDate: flag,
    isDecommissioned: flag,
    isUninstalled: flag,
    userActionsNeeded: z.array(z.string()).nullish(),
    appsVulnerabilityStatus: textOrBlank.catch(''),
    lastActiveDate: time.nullish(),
    updatedAt: shownTime,
    lastSuccessfulScanDate: shownTime,
    scanFinishedAt: shownTime,
  })
  .transform((agent) => ({
    id: agent.id,
    siteId: agent.siteId,
    siteName: agent.siteName,
    uuid: agent.uuid,
    name: agent.computerName || agent.id,
    type: agent.machineType,
    system: agent.osName || agent.osType,
    version: agent.agentVersion,
    isLive: !agent.isDecommissioned && !agent.isUninstalled,
    // Despite its name, this is the disk encryption flag.
    isEncrypted: agent.encryptedApplications,
    isUpToDate: agent.isUpToDate,
    hasPendingActions: (agent.userActionsNeeded ?? []).some((action) => action !== 'none'),
    isScanned: agent.appsVulnerabilityStatus !== 'not_applicable',
    lastActiveAt: agent.lastActiveDate ?? null,
    updatedAt: agent.updatedAt,
    lastScanAt: agent.lastSuccessfulScanDate ?? agent.scanFinishedAt,
  }));
export type VendorAgent = z.output<typeof agentRecord>;

const NO_RISK = ['', 'none', 'false_positive'] as const;

/** Null for an application that is no risk. */
const riskLevel = textOrBlank
  .transform((value) => value.toLowerCase())
  .pipe(z.enum([...RISK_LEVELS, ...NO_RISK]))
  .transform((value) => RISK_LEVELS.find((level) => level === value) ?? null);

const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"' };
const unescaped = (value: string) => value.replaceAll(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);
const withVersion = (name: string, version: string) => `${name} ${version}`.trim();

export const riskRecord = z
  .object({
    endpointId: vendorId,
    endpointName: textOrBlank,
    application: textOrBlank,
    applicationName: textOrBlank,
    applicationVersion: textOrBlank,
    severity: riskLevel,
    status: textOrBlank,
    detectionDate: shownTime,
  })
  .refine((risk) => risk.application || risk.applicationName, { path: ['application'] })
  .transform((risk) => ({
    agentId: risk.endpointId,
    computer: risk.endpointName,
    name: unescaped(risk.application || withVersion(risk.applicationName, risk.applicationVersion)),
    riskLevel: risk.status.toLowerCase() === 'removed' ? null : risk.severity,
    detectedAt: risk.detectionDate,
  }));
export type VendorRisk = z.output<typeof riskRecord>;

export const installedApplicationRecord = z
  .object({
    agentId: vendorId,
    agentComputerName: textOrBlank,
    name: text,
    version: textOrBlank,
    riskLevel,
    installedAt: shownTime,
  })
  .transform((application): VendorRisk => ({
    agentId: application.agentId,
    computer: application.agentComputerName,
    name: withVersion(application.name, application.version),
    riskLevel: application.riskLevel,
    detectedAt: application.installedAt,
  }));

const mitigations = z.array(z.object({ action: textOrBlank, status: textOrBlank })).catch([]);

const actionsDone = (steps: z.output<typeof mitigations>) =>
  [...new Set(steps.filter(({ status }) => status === 'success').map(({ action }) => action))].join(', ');

export const threatRecord = z
  .object({
    id: vendorId,
    threatInfo: z.object({
      threatName: textOrBlank,
      classification: textOrBlank,
      createdAt: time,
      updatedAt: shownTime,
      incidentStatus: z.string(),
      mitigationStatus: textOrBlank,
      analystVerdict: textOrBlank,
    }),
    // The computer's current state. `agentDetectionInfo` has its state at detection.
    agentRealtimeInfo: z.object({
      siteId: vendorId,
      siteName: textOrBlank,
      agentId: vendorId.nullish(),
      agentComputerName: textOrBlank,
    }),
    mitigationStatus: mitigations,
  })
  .transform(({ id, threatInfo: info, agentRealtimeInfo: agent, mitigationStatus }) => ({
    id,
    siteId: agent.siteId,
    siteName: agent.siteName,
    agentId: agent.agentId ?? null,
    computer: agent.agentComputerName,
    name: info.threatName,
    classification: info.classification,
    action: actionsDone(mitigationStatus),
    detectedAt: info.createdAt,
    updatedAt: info.updatedAt ?? info.createdAt,
    isResolved: info.incidentStatus === 'resolved',
    // Actions that succeeded prove nothing, since a file can be released from quarantine.
    isMitigated: info.mitigationStatus === 'mitigated',
    isFalsePositive: info.analystVerdict === 'false_positive' || info.mitigationStatus === 'marked_as_benign',
  }));
export type VendorThreat = z.output<typeof threatRecord>;

const clue = text.optional().catch(undefined);

/** A lenient schema for a malformed record: enough to name it and find its earlier row. */
export const malformedRecord = z
  .object({
    id: clue,
    uuid: clue,
    name: clue,
    computerName: clue,
    endpointId: clue,
    endpointName: clue,
    agentId: clue,
    agentComputerName: clue,
  })
  .catch({})
  .transform(({ id, uuid, ...record }) => {
    const name = record.computerName ?? record.endpointName ?? record.agentComputerName ?? record.name;
    const label = name && id ? `${name} (${id})` : (name ?? id ?? '?');
    return { id, uuid, agentId: record.endpointId ?? record.agentId, label };
  });
export type MalformedRecord = z.output<typeof malformedRecord> & { field: string };
