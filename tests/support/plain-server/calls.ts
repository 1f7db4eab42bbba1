import { details, leaderboardRow, metricsOf, type Records, stamps, VENDOR_LISTS } from './records.ts';

export interface PlainCall {
  /** The query parameters and body fields that it may be sent. */
  query?: string[];
  body?: string[];
  /** Gives the answer's fields, or a file. It throws if the request makes no sense. */
  answer: (request: { id: string; query: Record<string, string>; body }) => object | undefined;
}

/** By method and path, such as `PUT /users/:id`. */
export type PlainCalls = Record<string, PlainCall>;

export const REPORT = Buffer.from('%PDF-1.4\n% A report of a plain server\n');

const words = (list: string) => list.split(' ');
const read = (answer: PlainCall['answer']): PlainCall => ({ answer });
const write = (fields: string, change: (request) => unknown): PlainCall => ({
  body: words(fields),
  answer: (request) => void change(request),
});

function recordIn(list, id: string) {
  const record = list.find(({ pid }) => pid === id);
  if (!record) throw new Error(`there is no record ${id}`);
  return record;
}

let lastId = 100;

/** List, create, edit and delete. No write answers with more than `success`. */
function collection(
  path: string,
  list,
  {
    fields,
    editFields = fields,
    editBy = 'PUT',
    defaults = {},
  }: { fields: string; editFields?: string; editBy?: string; defaults?: object },
): PlainCalls {
  return {
    [`GET ${path}`]: read(() => ({ [path.split('/').at(-1)]: list })),
    [`POST ${path}`]: write(fields, ({ body }) => list.push({ ...defaults, ...body, pid: String(++lastId) })),
    [`${editBy} ${path}/:id`]: write(editFields, ({ id, body }) => Object.assign(recordIn(list, id), body)),
    [`DELETE ${path}/:id`]: read(({ id }) => void list.splice(list.indexOf(recordIn(list, id)), 1)),
  };
}

function dashboardCalls({ properties }: Records): PlainCalls {
  return {
    'GET /dashboard': read(() => ({ metrics: properties.flatMap((hotel) => metricsOf(hotel, 74)) })),
    'GET /dashboard/overallscore': read(() => ({ metrics: metricsOf(null, 68) })),
    'GET /dashboard/:id': read(({ id }) => ({ metrics: metricsOf(recordIn(properties, id), 74) })),
    'GET /dashboard/properties/list': read(() => ({ properties })),
    'GET /dashboard/top/properties/weeks': read(() => ({
      top7days: properties.map(({ pid, name }) => ({
        pid,
        name,
        image: null,
        score: '74.00',
        change: '0.50',
      })),
    })),
    'GET /dashboard/details/:id': read(() => ({ details: details() })),
    'POST /dashboard/download/report': { body: words('year month propertyPid'), answer: () => REPORT },
    'GET /leaderboard': {
      query: words('month year'),
      answer: ({ query }) => ({
        leaderboard: [
          leaderboardRow('Harbour View', query.month ? '74.00' : '100.00'),
          leaderboardRow('Alder Court', '81.00'),
        ],
      }),
    },
  };
}

function questCalls({ quests }: Records): PlainCalls {
  const fields = 'title description api category value score is_done properties';
  const questsAt = (hotel: string) =>
    quests
      .filter(({ properties }) =>
        [properties]
          .flat()
          .join()
          .toLowerCase()
          .split(',')
          .some((entry) => [hotel, 'all'].includes(entry)),
      )
      .map(({ pid, title, ...rest }) => ({
        ...rest,
        properties: undefined,
        pid: `9${pid}`,
        parent_pid: pid,
        name: title,
        property: hotel,
      }));
  return {
    ...collection('/quests', quests, {
      fields,
      editFields: `id ${fields}`,
      editBy: 'PATCH',
      defaults: stamps(),
    }),
    'GET /quests/property/:id': read(({ id }) => ({ quests: questsAt(id) })),
    'GET /quests/:id': read(({ id }) => ({ quest: recordIn(quests, id) })),
  };
}

const VENDORS = {
  sentinelone: {
    general: 'baseUri apiKey category externalWebsiteUrl',
    groups: ['/diskencryption', '/uptodate', '/threatscategory', '/applicationrisklevel'],
    scores:
      'diskEncrypted diskNotEncrypted upToDate outOfDate notResolved ransomware trojan worm virus downloader hacktool critical high medium low',
  },
  fortinet: {
    general: 'apiUrl apiVersion externalWebsiteUrl',
    groups: [''],
    scores: 'critical alert error warning',
  },
  dnsfilter: {
    general:
      'apiUrl apiKey apiKeyEmail apiKeyPassword authUrl authClientId authGrantType authConnection authScore apiVersion externalWebsiteUrl',
    groups: ['/requests', '/threats'],
    scores: 'requests blocked phishing proxy botnet cryptomining malware domain translation policy',
  },
  threatspikelabs: {
    general: 'apiUrl apiVersion externalWebsiteUrl',
    groups: [''],
    scores: [
      'suspiciousUpload dataLeakage inappropriateActivity phishingAttackDetected largeUpload malwareDownload',
      'inappropriateWebBrowsing compromisedMachineDetected lateralMovement passwordFileDetected usbDataLeakage',
      'privilegedUserAccountIssues vulnerableApplications sensitivePrint networkScanDetected portScanDetected',
      'suspiciousDeviceActivity networkScanningDetected ransomwareThreatActorDetected sensitiveDataAccess',
      'potentiallyUnwantedProgram userDiscovery unauthorizedDevice',
    ].join(' '),
  },
};

function vendorCalls({ configurations, cores }: Records): PlainCalls {
  const calls: PlainCalls = {};
  for (const [path, answer] of Object.entries(VENDOR_LISTS)) calls[`GET /api/${path}`] = read(() => answer);

  for (const [slug, { general, groups, scores }] of Object.entries(VENDORS)) {
    const configuration = configurations[slug];
    const path = `/api/${slug}/configuration`;
    const store = ({ body }) => Object.assign(configuration, body);
    calls[`GET ${path}`] = read(() => ({ configuration: { configuration } }));
    calls[`PATCH ${path}/general`] = write(general, store);
    calls[`PATCH ${path}/text`] = write('textConfig', store);
    for (const group of groups) {
      calls[`PATCH ${path}/scores${group}`] = write(scores, ({ body }) => (configuration.scores = body));
    }
  }

  for (const [slug, core] of Object.entries(cores)) {
    calls[`GET /api/${slug}/core/configuration`] = read(() => core);
    calls[`PATCH /api/${slug}/core/configuration`] = write('api_scoring_weight scores_weights', ({ body }) =>
      Object.assign(core, body),
    );
    calls[`GET /api/${slug}/scores`] = read(() => ({
      scores: core.scores_weights.scores_weight.map(
        ({ category, awareness: a, compliance: c, experience: e }) => ({ category, a, c, e }),
      ),
    }));
  }
  return calls;
}

function siteCalls({ sites, groups, manualSites }: Records): PlainCalls {
  const editSite = ({ id, body }) => Object.assign(recordIn(Object.values(sites).flat(), id), body);
  return {
    'GET /api/sites': { query: ['type'], answer: ({ query }) => ({ sites: [...sites[query.type]] }) },
    'PUT /api/sites/:id': write('link_to', editSite),
    'PUT /api/sites/apikey/:id': write('api_key', editSite),
    ...collection('/api/manual-entries/groups', groups, {
      fields: 'name description',
      editFields: 'name description deduct_score awareness_score compliance_score experience_score',
      editBy: 'PATCH',
      defaults: { deduct_score: 0, awareness_score: '0', compliance_score: '0', experience_score: '0' },
    }),
    'GET /api/manual-entries/sites': read(() => ({ sites: manualSites })),
    'PATCH /api/manual-entries/sites/:id': write('key value', ({ id, body }) => {
      const site = recordIn(manualSites, id);
      site.sites_json = { ...site.sites_json, [body.key]: body.value };
    }),
  };
}

/** Every call of the v1 protocol that needs a token. */
export const signedInCalls = (records: Records): PlainCalls => ({
  'GET /users/me': read(() => ({ user: records.users[0] })),
  ...collection('/users', records.users, {
    fields: 'id firstname lastname email rights property_rights is_admin is_active uid',
  }),
  ...collection('/properties', records.properties, { fields: 'code name color address is_visible' }),
  ...dashboardCalls(records),
  ...questCalls(records),
  ...vendorCalls(records),
  ...siteCalls(records),
});
