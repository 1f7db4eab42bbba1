import type { Source } from './types.ts';

export const sentinelOne: Source = {
  slug: 'sentinelone',
  questApi: 'sentinel-one',
  scoringWeight: 35,
  categories: [
    {
      id: 'disk-encryption',
      slug: 'diskencryption',
      awareness: 0,
      compliance: 25,
      experience: 0,
      criteria: [
        { id: 'diskEncrypted', weight: 0, kind: 'share', isGood: true, questValue: 'disk-encrypted' },
        { id: 'diskNotEncrypted', weight: -1, kind: 'share', questValue: 'disk-not-encrypted' },
      ],
    },
    {
      id: 'up-to-date',
      slug: 'uptodate',
      awareness: 0,
      compliance: 10,
      experience: 15,
      criteria: [
        { id: 'upToDate', weight: 0, kind: 'share', isGood: true, questValue: 'up-to-date' },
        { id: 'outOfDate', weight: -1, kind: 'share', questValue: 'out-of-date' },
      ],
    },
    {
      id: 'threats-category',
      slug: 'threatscategory',
      awareness: 15,
      compliance: 10,
      experience: 5,
      criteria: [
        { id: 'notResolved', weight: -0.6, kind: 'open', questValue: 'not-resolved' },
        { id: 'ransomware', weight: -1, kind: 'event', questValue: 'ransomware' },
        { id: 'trojan', weight: -0.5, kind: 'event', questValue: 'trojan' },
        { id: 'worm', weight: -0.5, kind: 'event', questValue: 'worm' },
        { id: 'virus', weight: -0.3, kind: 'event', questValue: 'virus' },
        { id: 'downloader', weight: -0.3, kind: 'event', questValue: 'downloader' },
        { id: 'hacktool', weight: -0.3, kind: 'event', questValue: 'hacktool' },
      ],
    },
    {
      id: 'application-risk-level',
      slug: 'applicationrisklevel',
      awareness: 5,
      compliance: 10,
      experience: 5,
      criteria: [
        { id: 'critical', weight: -0.8, kind: 'share', questValue: 'critical' },
        { id: 'high', weight: -0.4, kind: 'share', questValue: 'high' },
        { id: 'medium', weight: -0.1, kind: 'share', questValue: 'medium' },
        { id: 'low', weight: 0, kind: 'share', questValue: 'low' },
      ],
    },
  ],
};
