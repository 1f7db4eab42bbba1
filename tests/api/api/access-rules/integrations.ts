const VENDORS = ['sentinelone', 'fortinet', 'dnsfilter', 'threatspikelabs'];

const all = (who: string, calls: string[]) => Object.fromEntries(calls.map((call) => [call, who]));

const vendorCalls = (slug: string) => [
  `GET /api/${slug}/configuration`,
  `PATCH /api/${slug}/configuration/general`,
  `PATCH /api/${slug}/configuration/text`,
  `PATCH /api/${slug}/core/configuration`,
  `POST /api/${slug}/test`,
  `POST /api/${slug}/sync`,
  `GET /api/${slug}/status`,
];

export default () => ({
  // The details page shows these weights to everyone.
  ...all('signed-in', [
    ...[...VENDORS, 'manual-entries'].map((slug) => `GET /api/${slug}/core/configuration`),
    'GET /api/sentinelone/scores',
    'GET /api/dnsfilter/scores',
    'GET /api/threatspikelabs/scores',
  ]),

  ...all('admin', [
    ...VENDORS.flatMap(vendorCalls),
    'POST /api/weights/preview',
    'GET /api/sites',
    'PATCH /api/sites',
    'GET /api/sites/suggestions',
    'PUT /api/sites/{pid}',
    'PUT /api/sites/apikey/{pid}',

    'PATCH /api/sentinelone/configuration/scores/{group}',
    'GET /api/sentinelone/agents',
    'GET /api/sentinelone/licences',
    'GET /api/sentinelone/risk-applications',
    'GET /api/sentinelone/threats',

    'PATCH /api/fortinet/configuration/scores',
    'GET /api/fortinet/logs',
    'GET /api/fortinet/scores',
    'GET /api/fortinet/syslog',
    'POST /api/fortinet/import',

    'PATCH /api/dnsfilter/configuration/scores/{group}',
    'GET /api/dnsfilter/filtered-categories',
    'GET /api/dnsfilter/threats',
    'GET /api/requests/{provider}',

    'PATCH /api/threatspikelabs/configuration/scores',
    'GET /api/threatspikelabs/incidents',
    'POST /api/threatspikelabs/import',
    'POST /api/threatspikelabs/sites',
    'DELETE /api/threatspikelabs/sites/{pid}',

    'PATCH /api/manual-entries/core/configuration',
    'GET /api/manual-entries/groups',
    'POST /api/manual-entries/groups',
    'PATCH /api/manual-entries/groups/{pid}',
    'DELETE /api/manual-entries/groups/{pid}',
    'GET /api/manual-entries/sites',
    'PATCH /api/manual-entries/sites',
    'PATCH /api/manual-entries/sites/{pid}',
  ]),
});
