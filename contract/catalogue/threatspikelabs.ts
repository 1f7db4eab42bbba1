import type { Criterion, Source } from './types.ts';
import { EVENTS } from './units.ts';

const hyphenate = (id: string) => id.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

const incidentTypes = (weights: Record<string, number>): Criterion[] =>
  Object.entries(weights).map(([id, weight]) => ({ id, weight, unit: EVENTS, questValue: hyphenate(id) }));

export const threatSpikeLabs: Source = {
  kind: 'vendor',
  slug: 'threatspikelabs',
  questApi: 'threatspike-labs',
  hasFlatQuests: true,
  listsCategoryScores: true,
  figures: ['incidents'],
  signals: { incidents: { figures: ['incidents'] } },
  capCause: 'intrusion',
  scoringWeight: 20,
  categories: [
    {
      id: 'people',
      awareness: 25,
      compliance: 0,
      experience: 0,
      criteria: incidentTypes({
        phishingAttackDetected: -0.5,
        malwareDownload: -0.5,
        inappropriateActivity: -0.3,
        inappropriateWebBrowsing: -0.2,
        potentiallyUnwantedProgram: -0.2,
      }),
    },
    {
      id: 'data',
      awareness: 10,
      compliance: 15,
      experience: 0,
      criteria: incidentTypes({
        dataLeakage: -0.8,
        usbDataLeakage: -0.6,
        passwordFileDetected: -0.5,
        suspiciousUpload: -0.4,
        sensitiveDataAccess: -0.4,
        sensitivePrint: -0.3,
        largeUpload: -0.1,
      }),
    },
    {
      id: 'intrusion',
      awareness: 0,
      compliance: 15,
      experience: 15,
      criteria: incidentTypes({
        ransomwareThreatActorDetected: -1,
        compromisedMachineDetected: -0.9,
        lateralMovement: -0.8,
        userDiscovery: -0.3,
        networkScanDetected: -0.2,
        networkScanningDetected: -0.2,
        portScanDetected: -0.2,
      }),
    },
    {
      id: 'hygiene',
      awareness: 0,
      compliance: 10,
      experience: 10,
      criteria: incidentTypes({
        privilegedUserAccountIssues: -0.5,
        unauthorizedDevice: -0.4,
        vulnerableApplications: -0.4,
        suspiciousDeviceActivity: -0.3,
      }),
    },
  ],
};
