import { z } from 'zod';
import { defineCall } from '../call.ts';
import { instant, listQuery, total } from '../fields.ts';
import { setting, vendorCalls } from './vendor.ts';

export const sentinelOneCalls = vendorCalls('sentinelOne', {
  baseUri: setting,
  apiKey: setting,
  category: setting,
});

/** What the v1 protocol sends in place of a date that an agent does not have. */
export const NO_DATE = '0000-00-00';

export const RISK_LEVELS = ['critical', 'high', 'medium', 'low'] as const;
export type RiskLevel = (typeof RISK_LEVELS)[number];

export const listAgents = defineCall({
  method: 'GET',
  path: '/api/sentinelone/agents',
  summary: 'Live agents, searched by name',
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('name', 'site', 'type', 'system', 'updated_at', 'last_scan'),
  answer: z.object({
    agents: z.array(
      z.object({
        /** SentinelOne's own id, which is too long for a number. */
        pid: z.string(),
        site: z.string(),
        /** The agent's UUID. */
        vin: z.string(),
        name: z.string(),
        type: z.string(),
        system: z.string(),
        updated_at: instant,
        last_scan: instant,
      }),
    ),
    total,
  }),
});

export const listLicences = defineCall({
  method: 'GET',
  path: '/api/sentinelone/licences',
  summary: "Each site's licences, searched by name",
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('name', 'active'),
  answer: z.object({
    licences: z.array(
      z.object({
        pid: z.number(),
        name: z.string(),
        active: z.number(),
        /** How many the site may use; null when unlimited. */
        allowed: z.number().nullable().optional(),
      }),
    ),
    total,
  }),
});

export const listRiskApplications = defineCall({
  method: 'GET',
  path: '/api/sentinelone/risk-applications',
  summary: 'Risky applications per computer, searched by application',
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('name', 'application', 'site', 'computer', 'risk_level'),
  answer: z.object({
    riskApplications: z.array(
      z.object({
        site: z.string(),
        computer: z.string(),
        risk_level: z.enum(RISK_LEVELS),
        application: z.string(),
      }),
    ),
    total,
  }),
});

export const listThreats = defineCall({
  method: 'GET',
  path: '/api/sentinelone/threats',
  summary: 'Threats, newest first, searched by name',
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('name', 'site', 'computer', 'date', 'classification', 'is_resolved'),
  answer: z.object({
    threats: z.array(
      z.object({
        pid: z.string().optional(),
        site: z.string(),
        computer: z.string(),
        date: instant,
        name: z.string(),
        classification: z.string(),
        action: z.string(),
        is_resolved: z.boolean(),
        false_positive: z.boolean().optional(),
        /** A false positive by an admin's decision, whatever the vendor says. */
        dispute_upheld: z.boolean().optional(),
      }),
    ),
    total,
  }),
});
