import type { Source, Unit } from './types.ts';
import { EVENTS } from './units.ts';

const DISKS: Unit = { id: 'disks', kind: 'share', population: 'machines', progress: 'disks' };
const MACHINES: Unit = { id: 'machines', kind: 'share', population: 'machines', progress: 'agents' };
const OPEN_THREATS: Unit = {
  id: 'openThreats',
  kind: 'open',
  population: 'machines',
  progress: 'open_threats',
};

export const sentinelOne: Source = {
  kind: 'vendor',
  slug: 'sentinelone',
  questApi: 'sentinel-one',
  listsCategoryScores: true,
  figures: ['agents', 'encrypted_disk', 'out_of_date', 'risk', 'threats', 'pending_actions'],
  signals: {
    agents: { category: 'up-to-date', shares: ['outOfDate'], restsOnScans: true },
    threats: { category: 'threats-category', figures: ['agents'] },
    applications: { category: 'application-risk-level', shares: ['critical', 'high'], restsOnScans: true },
    encryption: { category: 'disk-encryption', shares: ['diskNotEncrypted'] },
  },
  capCause: 'ransomware',
  scoringWeight: 35,
  categories: [
    {
      id: 'disk-encryption',
      slug: 'diskencryption',
      awareness: 0,
      compliance: 25,
      experience: 0,
      criteria: [
        {
          id: 'diskEncrypted',
          weight: 0,
          unit: DISKS,
          isGood: true,
          opposite: 'diskNotEncrypted',
          questValue: 'disk-encrypted',
        },
        {
          id: 'diskNotEncrypted',
          weight: -1,
          unit: DISKS,
          severity: 'medium',
          minutes: 20,
          questValue: 'disk-not-encrypted',
        },
      ],
    },
    {
      id: 'up-to-date',
      slug: 'uptodate',
      awareness: 0,
      compliance: 10,
      experience: 15,
      criteria: [
        {
          id: 'upToDate',
          weight: 0,
          unit: MACHINES,
          isGood: true,
          opposite: 'outOfDate',
          questValue: 'up-to-date',
        },
        {
          id: 'outOfDate',
          weight: -1,
          unit: MACHINES,
          severity: 'medium',
          minutes: 10,
          questValue: 'out-of-date',
        },
      ],
    },
    {
      id: 'threats-category',
      slug: 'threatscategory',
      awareness: 15,
      compliance: 10,
      experience: 5,
      criteria: [
        {
          id: 'notResolved',
          weight: -0.6,
          unit: OPEN_THREATS,
          severity: 'high',
          minutes: 45,
          questValue: 'not-resolved',
        },
        { id: 'ransomware', weight: -1, unit: EVENTS, questValue: 'ransomware' },
        { id: 'trojan', weight: -0.5, unit: EVENTS, questValue: 'trojan' },
        { id: 'worm', weight: -0.5, unit: EVENTS, questValue: 'worm' },
        { id: 'virus', weight: -0.3, unit: EVENTS, questValue: 'virus' },
        { id: 'downloader', weight: -0.3, unit: EVENTS, questValue: 'downloader' },
        { id: 'hacktool', weight: -0.3, unit: EVENTS, questValue: 'hacktool' },
      ],
    },
    {
      id: 'application-risk-level',
      slug: 'applicationrisklevel',
      awareness: 5,
      compliance: 10,
      experience: 5,
      criteria: [
        {
          id: 'critical',
          weight: -0.8,
          unit: MACHINES,
          severity: 'medium',
          minutes: 15,
          questValue: 'critical',
        },
        { id: 'high', weight: -0.4, unit: MACHINES, severity: 'medium', minutes: 15, questValue: 'high' },
        { id: 'medium', weight: -0.1, unit: MACHINES, minutes: 15, questValue: 'medium' },
        { id: 'low', weight: 0, unit: MACHINES, minutes: 15, questValue: 'low' },
      ],
    },
  ],
};
