import type { Day } from '#server/platform/time/calendar.ts';

/** What a simulated DNSFilter account holds. Change it at any time: each request reads it afresh. */
export interface DnsFilterWorld {
  apiKey: string;
  /** The legacy password login, if the account has one. */
  login?: { clientId: string; email: string; password: string; needsSecondFactor?: boolean };
  /** The first is the key's own. */
  organizations: Organization[];
  networks: Network[];
}

interface Organization {
  id: number;
  name: string;
  /** Makes it a provider's own organization. */
  ownedMspId?: number;
  /** Makes it a provider's customer, whose networks only the provider's list shows. */
  managedByMspId?: number;
}

export interface Network {
  id: number;
  name: string;
  organizationId: number;
  /** Protected, unless given. */
  state?: 'protected' | 'unprotected' | 'offline';
  /** By UTC day. */
  traffic: Record<Day, Traffic>;
}

export interface Traffic {
  requests: number;
  /** Requests blocked that were no threat. */
  blockedByPolicy?: number;
  /** Threat requests that were blocked. The others were allowed. */
  blockedThreats?: number;
  /** Requests by the name of their security category. */
  threats?: Partial<Record<SecurityCategory, number>>;
}

/** The ids are invented, as a connector may rely on none. */
const SECURITY_CATEGORIES = {
  Botnet: 901,
  Cryptomining: 902,
  Malware: 903,
  'New Domains': 904,
  'Very New Domains': 905,
  Phishing: 906,
  'Suspicious & Deceptive': 907,
  'Proxy & Filter Avoidance': 908,
  'Translation Sites': 909,
  'Malicious Domain Protection': 910,
};
export type SecurityCategory = keyof typeof SECURITY_CATEGORIES;

export const EVERYDAY_CATEGORY = { id: 801, name: 'Business', security: false, internal: false };

export const CATEGORIES = [
  EVERYDAY_CATEGORY,
  { id: 802, name: 'Entertainment', security: false, internal: false },
  { id: 803, name: 'Travel', security: false, internal: false },
  { id: 804, name: 'Service Checks', security: false, internal: true },
  ...Object.entries(SECURITY_CATEGORIES).map(([name, id]) => ({ id, name, security: true, internal: false })),
];
