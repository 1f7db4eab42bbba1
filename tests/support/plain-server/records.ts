// What a plain v1 server holds, in the forms that SQL drivers give: ids and decimals as text, flags as 0 or 1,
// null for empty text. Nothing here comes from `contract/`, so that a mistake there cannot hide.

export const EMAIL = 'ada@example.com';

const DAY_MS = 86_400_000;
const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();
export const stamps = (days = 0) => ({ created_at: daysAgo(days), updated_at: daysAgo(days) });

const user = (pid: string, firstname: string, email: string, fields: object) => ({
  id: pid,
  pid,
  uid: null,
  firstname,
  lastname: 'Example',
  email,
  is_active: 1,
  ...fields,
});

const property = (pid: string, code: string, name: string) => ({
  pid,
  code,
  name,
  color: '#0a7',
  address: '1 Example Quay',
  administrators: '1',
  is_visible: 1,
  thumbnail: null,
  ...stamps(90),
});

const quest = (pid: string, title: string, fields: object) => ({
  pid,
  title,
  description: 'Ask the front desk.',
  api: 'sentinel-one',
  category: 'disk-encryption',
  value: 'disk-encrypted',
  score: '2.50',
  is_done: 0,
  properties: 'ALL',
  ...stamps(3),
  ...fields,
});

const medals = (gold: string) => ({
  metric_gold_medal: gold,
  metric_silver_medal: '0',
  metric_bronze_medal: '0',
});

/** Today's record, and one of an earlier month. */
export const metricsOf = (hotel: { name: string } | null, overall: number) =>
  [0, 45].map((days, index) => ({
    created_at: daysAgo(days),
    metric_awareness: '61.00',
    metric_compliance: (72 - 10 * index).toFixed(2),
    metric_experience: '83.00',
    metric_overall_score: (overall - 1.5 * index).toFixed(2),
    metric_rank: '2',
    ...medals('11'),
    property: hotel && { name: hotel.name, thumbnail: null },
  }));

export const leaderboardRow = (property_name: string, score: string) => ({
  property_name,
  metric_overall_score: score,
  metric_evolution: '-1.25',
  ...medals('3'),
  metric_rewards: '3',
});

export const details = () => ({
  scoresSentinelOne: [0, 45].map((days) => ({
    agents: String(1200 + days),
    threats: '1',
    risk: '2',
    encrypted_disk: '34',
    out_of_date: '3',
    pending_actions: '0',
    created_at: daysAgo(days),
  })),
  scoresDnsFilter: [{ requests: '45000', blocked: '120', phishing: '4', created_at: daysAgo(0) }],
});

const site = (pid: string, name: string) => ({ pid, name, is_health: 1, link_to: null });

const core = (category: string) => ({
  api_scoring_weight: '35',
  scores_weights: { scores_weight: [{ category, awareness: '10', compliance: '20', experience: '30' }] },
});

const SITE = 'Harbour site';

/** Each read-only list by its path below `/api`, as the answer that carries it. */
export const VENDOR_LISTS = {
  'sentinelone/agents': {
    agents: [
      {
        pid: 7,
        site: SITE,
        vin: 'V-7',
        name: 'PC-07',
        type: 'desktop',
        system: null,
        last_scan: '0000-00-00',
        updated_at: '2026-06-01 08:30:00',
      },
    ],
  },
  'sentinelone/licences': { licences: [{ name: SITE, active: '1040' }] },
  'sentinelone/risk-applications': {
    riskApplications: [{ site: SITE, computer: 'PC-07', risk_level: 'CRITICAL', application: 'Old Reader' }],
  },
  'sentinelone/threats': {
    threats: [
      {
        site: SITE,
        computer: 'PC-07',
        date: daysAgo(1),
        name: 'invoice.exe',
        classification: 'Trojan',
        action: null,
        is_resolved: '0',
      },
    ],
  },
  'fortinet/logs': {
    logs: [
      {
        site: SITE,
        level: 'alert',
        device_name: 'FW-1',
        type: 'event',
        sub_type: 'system',
        message: 'Login refused',
      },
    ],
  },
  'fortinet/scores': {
    scores: [{ site: SITE, critical: '1', error: '2', warning: '3000', alert: '4', a: '5', c: '6', e: '7' }],
  },
  'requests/dnsfilter': {
    requests: ['1', '2'].map((pid) => ({
      pid,
      name: `Network ${pid}`,
      total_requests: '1500',
      blocked: '12',
    })),
  },
  'dnsfilter/filtered-categories': {
    filteredCategories: [{ name: 'Botnet', description: null, security: 1, internal: 0 }],
  },
  'dnsfilter/threats': {
    threats: [
      {
        site: SITE,
        requests: '3000',
        blocked: '24',
        phishing: '1',
        proxy: '0',
        botnet: '0',
        cryptomining: '0',
        malware: '0',
        new_domain: '0',
        translation: '0',
        policy: '23',
      },
    ],
  },
  'threatspikelabs/incidents': {
    incidents: [{ site: SITE, category: 'large-upload', false_positive: 'false', data: { host: 'PC-07' } }],
  },
};

/** All that calls can change. */
export const freshRecords = () => ({
  users: [
    user('1', 'Ada', EMAIL, { rights: 'admin', is_admin: 1, property_rights: 'ALL' }),
    user('2', 'Noor', 'noor@example.com', { rights: 'normal', is_admin: 0, property_rights: 'HBV' }),
  ],
  properties: [property('11', 'HBV', 'Harbour View'), property('12', 'ALD', 'Alder Court')],
  quests: [
    quest('21', 'Encrypt the disks', {}),
    quest('22', 'Lock the rack', { is_done: 1, properties: ['11'] }),
  ],
  sites: {
    sentinelOne: [site('31', SITE)],
    fortinet: [site('32', SITE)],
    dnsFilter: [site('33', SITE)],
    threatSpikeLabs: [{ ...site('34', SITE), api_key: null }],
  },
  configurations: {
    sentinelone: {
      baseUri: 'https://endpoints.example',
      apiKey: 'key',
      category: null,
      textConfig: null,
      scores: { diskEncrypted: '0.5' },
    },
    fortinet: { apiUrl: 'https://firewalls.example', apiVersion: 'v1', scores: { critical: '-1' } },
    dnsfilter: { apiUrl: 'https://dns.example', scores: null },
    threatspikelabs: {},
  },
  cores: {
    sentinelone: core('Disk-Encryption'),
    dnsfilter: core('Requests'),
    threatspikelabs: core('Large-Upload'),
  },
  groups: [
    {
      pid: '41',
      name: 'Training',
      description: null,
      deduct_score: 0,
      awareness_score: '5',
      compliance_score: '0',
      experience_score: '0',
    },
  ],
  manualSites: [
    { pid: '51', name: 'Harbour View', sites_json: { Training: 0 } },
    { pid: '52', name: 'Alder Court', sites_json: null },
  ],
});

export type Records = ReturnType<typeof freshRecords>;
