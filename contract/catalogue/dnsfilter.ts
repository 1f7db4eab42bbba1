import type { Source, Unit } from './types.ts';

const DAYS: Unit = { id: 'days', kind: 'share', population: null, progress: 'traffic_days' };
const REQUESTS: Unit = {
  id: 'requests',
  kind: 'rate',
  population: null,
  per: 10_000,
  progress: 'quiet_days',
};

export const dnsFilter: Source = {
  kind: 'vendor',
  slug: 'dnsfilter',
  questApi: 'dns-filter',
  listsCategoryScores: true,
  figures: ['requests', 'blocked', 'phishing', 'policy'],
  signals: { dns: { figures: ['requests', 'blocked'] } },
  capCause: null,
  scoringWeight: 20,
  categories: [
    {
      id: 'requests',
      slug: 'requests',
      awareness: 10,
      compliance: 15,
      experience: 15,
      criteria: [
        { id: 'requests', weight: 0.5, unit: DAYS, isGood: true, questValue: 'requests-score' },
        // Off by default: a block is the control working.
        { id: 'blocked', weight: 0, unit: REQUESTS, isHarmless: true, questValue: 'blocked-policy' },
        { id: 'policy', weight: 0, unit: REQUESTS, isHarmless: true },
      ],
    },
    {
      id: 'threats',
      slug: 'threats',
      awareness: 45,
      compliance: 10,
      experience: 5,
      criteria: [
        { id: 'proxy', weight: -0.3, unit: REQUESTS, questValue: 'proxy-and-filter-avoidance' },
        { id: 'botnet', weight: -0.8, unit: REQUESTS, minutes: 60, questValue: 'botnet' },
        { id: 'cryptomining', weight: -0.4, unit: REQUESTS, questValue: 'cryptomining' },
        { id: 'malware', weight: -0.5, unit: REQUESTS, questValue: 'malware' },
        { id: 'phishing', weight: -0.5, unit: REQUESTS, questValue: 'phishing-and-deception' },
        { id: 'domain', weight: -0.1, unit: REQUESTS, questValue: 'new-domain' },
        { id: 'translation', weight: -0.1, unit: REQUESTS, questValue: 'translation-sites' },
      ],
    },
  ],
};
