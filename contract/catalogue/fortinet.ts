import type { Source, Unit } from './types.ts';

/** Distinct log ids per firewall per day. */
const LOGS: Unit = { id: 'logs', kind: 'rate', population: null, progress: 'quiet_days' };

export const fortinet: Source = {
  kind: 'vendor',
  slug: 'fortinet',
  // Its `/scores` is per firewall.
  listsCategoryScores: false,
  // FortiGate Cloud is optional.
  hasSilentSites: true,
  figures: ['firewalls'],
  signals: { logs: { figures: ['firewalls'], isAboutArrival: true } },
  capCause: null,
  scoringWeight: 15,
  categories: [
    {
      id: 'logs-level',
      awareness: 10,
      compliance: 40,
      experience: 50,
      criteria: [
        { id: 'alert', weight: -0.5, unit: LOGS },
        { id: 'critical', weight: -0.5, unit: LOGS },
        { id: 'error', weight: -0.3, unit: LOGS },
        { id: 'warning', weight: -0.1, unit: LOGS },
      ],
    },
  ],
};
