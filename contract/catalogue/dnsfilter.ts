import type { Source } from './types.ts';

export const dnsFilter: Source = {
  slug: 'dnsfilter',
  questApi: 'dns-filter',
  scoringWeight: 20,
  categories: [
    {
      id: 'requests',
      slug: 'requests',
      awareness: 10,
      compliance: 15,
      experience: 15,
      criteria: [
        { id: 'requests', weight: 0.5, kind: 'share', isGood: true, questValue: 'requests-score' },
        // Off by default: a block is the control working.
        { id: 'blocked', weight: 0, kind: 'rate', questValue: 'blocked-policy' },
        { id: 'policy', weight: 0, kind: 'rate' },
      ],
    },
    {
      id: 'threats',
      slug: 'threats',
      awareness: 45,
      compliance: 10,
      experience: 5,
      criteria: [
        { id: 'proxy', weight: -0.3, kind: 'rate', questValue: 'proxy-and-filter-avoidance' },
        { id: 'botnet', weight: -0.8, kind: 'rate', questValue: 'botnet' },
        { id: 'cryptomining', weight: -0.4, kind: 'rate', questValue: 'cryptomining' },
        { id: 'malware', weight: -0.5, kind: 'rate', questValue: 'malware' },
        { id: 'phishing', weight: -0.5, kind: 'rate', questValue: 'phishing-and-deception' },
        { id: 'domain', weight: -0.1, kind: 'rate', questValue: 'new-domain' },
        { id: 'translation', weight: -0.1, kind: 'rate', questValue: 'translation-sites' },
      ],
    },
  ],
};
