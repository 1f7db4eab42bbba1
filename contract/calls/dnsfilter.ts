import { z } from 'zod';
import { defineCall } from '../call.ts';
import { listQuery, total } from '../fields.ts';
import { setting, vendorCalls } from './vendor.ts';

export const dnsFilterCalls = vendorCalls('dnsFilter', {
  authUrl: setting,
  authClientId: setting,
  authConnection: setting,
  authGrantType: setting,
  /** The login's OAuth scope. The misspelling is the v1 protocol's. */
  authScore: setting,
  apiUrl: setting,
  apiVersion: setting,
  apiKeyEmail: setting,
  apiKeyPassword: setting,
  apiKey: setting,
});

export const listDnsRequests = defineCall({
  method: 'GET',
  path: '/api/requests/:provider',
  summary: "Each site's DNS requests over the last 30 days, searched by name",
  permission: 'data.read',
  scope: 'hotels',
  params: z.object({ provider: z.enum(['dnsfilter', 'dnsFilter']) }),
  query: listQuery('name', 'pid', 'total_requests', 'blocked'),
  answer: z.object({
    requests: z.array(
      z.object({ pid: z.number(), name: z.string(), total_requests: z.number(), blocked: z.number() }),
    ),
    total,
    /** Over every site that matches, not only this page. */
    total_requests: z.number().optional(),
  }),
});

export const listFilteredCategories = defineCall({
  method: 'GET',
  path: '/api/dnsfilter/filtered-categories',
  summary: "DNSFilter's categories, searched by name",
  permission: 'data.read',
  scope: 'shared',
  query: listQuery('name', 'security', 'internal'),
  answer: z.object({
    filteredCategories: z.array(
      z.object({
        name: z.string(),
        description: z.string(),
        security: z.boolean(),
        internal: z.boolean(),
        /** The criterion that its requests count toward, if any. */
        criterion: z.string().nullable().optional(),
      }),
    ),
    total,
  }),
});

const threatCounts = z.object({
  requests: z.number(),
  blocked: z.number(),
  phishing: z.number(),
  proxy: z.number(),
  botnet: z.number(),
  cryptomining: z.number(),
  malware: z.number(),
  new_domain: z.number(),
  translation: z.number(),
  policy: z.number(),
});
export const DNS_THREAT_COUNTS = threatCounts.keyof().options;

export const listDnsThreats = defineCall({
  method: 'GET',
  path: '/api/dnsfilter/threats',
  summary: "Each site's requests by kind of threat over the last 30 days, searched by site",
  permission: 'data.read',
  scope: 'hotels',
  query: listQuery('name', 'site', ...DNS_THREAT_COUNTS, 'other'),
  answer: z.object({
    threats: z.array(
      z.object({
        site: z.string(),
        ...threatCounts.shape,
        /** Requests in security categories that no criterion covers. They are not scored. */
        other: z.number().optional(),
      }),
    ),
    total,
  }),
});
