import { HOTEL_SIZES } from '#contract/calls/leaderboard.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import { codeOf } from './groups.ts';

/** Gives a call's path. `hotel` and `nth` change with every call, so that no two in a row are alike. */
export type PathOf = (turn: { hotel: number; nth: number }) => string;

export const today = () => new Date().toISOString().slice(0, 10);
export const oneOf = <Choice>(choices: readonly Choice[], nth: number) => choices[nth % choices.length];

/** Goes back through three years of months. */
function monthOf(nth: number) {
  const [year, month] = addDays(today(), -30 * (nth % 36)).split('-');
  return `year=${year}&month=${Number(month)}`;
}

/** The end of a hotel's number: at first it matches many names, and at last one. */
const partOfNumber: PathOf = ({ hotel, nth }) => codeOf(hotel).slice(-2 - (nth % 3));

/** A list's first page, as it opens, as a search leaves it, and sorted by each column either way. */
function list(name: string, path: string, sorts: string[], search = partOfNumber): Record<string, PathOf> {
  const firstPage = `${path}${path.includes('?') ? '&' : '?'}limit=100&offset=0`;
  const orders = [...sorts, ...sorts.map((column) => `-${column}`)];
  return {
    [name]: () => firstPage,
    [`${name}, searched`]: (turn) => `${firstPage}&search=${search(turn)}`,
    [`${name}, sorted`]: ({ nth }) => `${firstPage}&sort=${oneOf(orders, nth)}`,
  };
}

const words =
  (...choices: string[]): PathOf =>
  ({ nth }) =>
    oneOf(choices, nth);

const WEIGHTED = ['sentinelone', 'dnsfilter', 'threatspikelabs'];
const LOGS = '/api/fortinet/logs?limit=100&offset=0';

/** What the dashboard, leaderboard, details and list pages ask of the server. */
export const PAGE_CALLS: Record<string, PathOf> = {
  'Who is signed in': () => '/users/me',
  'Dashboard: hotels to choose from': () => '/dashboard/properties/list',
  'Dashboard: notices': () => '/dashboard/notices',
  'Dashboard: what needs attention': () => '/attention/count',
  'Dashboard: the group': () => '/dashboard/summary',
  'Dashboard: a hotel': ({ hotel }) => `/dashboard/${hotel}/summary`,
  "Dashboard: the group's quests": () => '/quests?limit=4',
  "Dashboard: a hotel's quests": ({ hotel }) => `/quests/property/${hotel}?limit=4`,
  'Dashboard: a picture': ({ hotel }) => `/properties/${hotel}/thumbnail`,
  "Why a hotel's score": ({ hotel, nth }) =>
    `/dashboard/${hotel}/explanation?from=${addDays(today(), -1 - (nth % 30))}`,
  "Why the group's score": ({ nth }) =>
    `/dashboard/explanation?brief=true&from=${addDays(today(), -1 - (nth % 30))}`,
  'Leaderboard: a month': ({ nth }) => `/leaderboard?${monthOf(nth)}`,
  'Leaderboard: a month, by size': ({ nth }) =>
    `/leaderboard?${monthOf(nth)}&size=${oneOf([...HOTEL_SIZES], nth)}`,
  'Leaderboard: a year': ({ nth }) => `/leaderboard?year=${new Date().getUTCFullYear() - (nth % 3)}`,
  'Details: scores': ({ hotel, nth }) => `/dashboard/${hotel}?days=2&${monthOf(nth)}`,
  'Details: a month of figures': ({ hotel, nth }) => `/dashboard/details/${codeOf(hotel)}?${monthOf(nth)}`,
  'Details: source weights': ({ nth }) => `/api/${oneOf(WEIGHTED, nth)}/core/configuration`,
  'Details: category weights': ({ nth }) => `/api/${oneOf(WEIGHTED, nth)}/scores`,
  Quests: () => '/quests',
  'All properties, to link sites to': () => '/properties',
  'Sync status': () => '/api/sentinelone/status',
  'Link suggestions': () => '/api/sites/suggestions?type=sentinelOne',
  ...list('Properties', '/properties', ['name', 'code']),
  ...list('Users', '/users', ['email', 'lastname']),
  ...list('Audit log', '/audit', ['at', 'actor', 'action', 'subject']),
  ...list('Sites', '/api/sites?type=sentinelOne', ['name', 'link_to']),
  ...list('Agents', '/api/sentinelone/agents', ['name', 'site', 'type', 'system', 'last_scan']),
  ...list('Licences', '/api/sentinelone/licences', ['name', 'active']),
  ...list(
    'Risky applications',
    '/api/sentinelone/risk-applications',
    ['application', 'site', 'computer', 'risk_level'],
    words('zip', 'pdf', 'remote', 'e'),
  ),
  ...list('Threats', '/api/sentinelone/threats', ['name', 'site', 'computer', 'date']),
  ...list('Firewall logs', '/api/fortinet/logs', ['date', 'site', 'level']),
  'Firewall logs, of one level': ({ nth }) => `${LOGS}&level=${oneOf(['alert', 'error', 'warning'], nth)}`,
  'Firewall logs, by device or type': ({ nth }) =>
    `${LOGS}&sort=${oneOf(['device_name', 'type', 'sub_type', '-device_name', '-type', '-sub_type'], nth)}`,
  'Firewall logs, filtered and sorted': (turn) => {
    const filter = turn.nth % 2 ? 'level=alert' : `search=${partOfNumber(turn)}`;
    return `${LOGS}&${filter}&sort=${oneOf(['device_name', 'type', '-sub_type', 'level', 'site'], turn.nth)}`;
  },
  ...list('Firewall scores', '/api/fortinet/scores', ['site', 'error']),
  ...list('DNS requests', '/api/requests/dnsfilter', ['name', 'total_requests']),
  ...list('DNS threats', '/api/dnsfilter/threats', ['site', 'phishing']),
  'DNS categories': () => '/api/dnsfilter/filtered-categories?limit=100&offset=0',
  ...list(
    'Incidents',
    '/api/threatspikelabs/incidents',
    ['category', 'site', 'date'],
    words('lateral', 'password', 'detected'),
  ),
  'Manual groups': () => '/api/manual-entries/groups?limit=100&offset=0',
  ...list('Manual entries', '/api/manual-entries/sites', ['name']),
};
