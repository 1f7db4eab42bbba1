// What Findings, Hotels and the pages behind them ask of the server.
import { FINDING_GROUPINGS } from '#contract/calls/findings.ts';
import { SEVERITIES, BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import { agentIdOf } from './data/console.ts';
import { LEDGER_DAYS } from './data/ledger.ts';
import { AGENTS_PER_HOTEL, codeOf, REGIONS } from './groups.ts';
import { oneOf, today, type PathOf } from './page-calls.ts';

const PAGE = '/findings?limit=100';
const SORTS = ['opened_at', '-opened_at', 'due_on', 'hotel', 'subject', 'criterion'];
const CRITERIA = ['diskNotEncrypted', 'ransomware', 'botnet', 'critical', 'notResolved'];
const CATEGORIES = ['disk-encryption', 'threats-category', 'threats', 'intrusion'];
const COMMON_WORDS = ['hotel', 'not encrypted', 'chiffré', 'phishing', 'pdf reader', 'e'];

const machineOf: PathOf = ({ hotel, nth }) => agentIdOf(hotel, nth % AGENTS_PER_HOTEL);
const region: PathOf = ({ nth }) => `tag=Region:${oneOf(REGIONS, nth)}`;
/** Every other one is in the last 30 days, when the most was open. */
const pastDay: PathOf = ({ nth }) =>
  `as_of=${addDays(today(), -1 - ((nth * 67) % (nth % 2 ? 30 : LEDGER_DAYS)))}`;
const commonWord: PathOf = ({ nth }) => `search=${encodeURIComponent(oneOf(COMMON_WORDS, nth))}`;
const rareWord: PathOf = ({ hotel, nth }) =>
  `search=${oneOf([`${codeOf(hotel)}-POS`, 'ransomware', `invoice-${hotel}`, 'nowhere'], nth)}`;

export const FINDING_CALLS: Record<string, PathOf> = {
  Findings: () => PAGE,
  'Findings: of a hotel': ({ hotel }) => `${PAGE}&hotel=${hotel}`,
  'Findings: of a region': (turn) => `${PAGE}&${region(turn)}`,
  'Findings: of a source': ({ nth }) => `${PAGE}&source=${oneOf(BUILT_IN_SOURCES, nth)}`,
  'Findings: of a criterion': ({ nth }) => `${PAGE}&criterion=${oneOf(CRITERIA, nth)}`,
  'Findings: of a severity': ({ nth }) => `${PAGE}&severity=${oneOf(SEVERITIES, nth)}`,
  'Findings: overdue': () => `${PAGE}&overdue=true`,
  'Findings: by age': ({ nth }) => `${PAGE}&${oneOf(['min_age', 'max_age'], nth)}=${oneOf([7, 30, 90], nth)}`,
  'Findings: of a region and a criterion': (turn) =>
    `${PAGE}&${region(turn)}&criterion=${oneOf(CRITERIA, turn.nth)}`,
  'Findings: a cell of the heat map': ({ hotel, nth }) =>
    `${PAGE}&hotel=${hotel}&category=${oneOf(CATEGORIES, nth)}`,
  'Findings: searched, common words': (turn) => `${PAGE}&${commonWord(turn)}`,
  'Findings: searched, rare words': (turn) => `${PAGE}&${rareWord(turn)}`,
  'Findings: as of a day': (turn) => `${PAGE}&${pastDay(turn)}`,
  'Findings: as of a day, searched': (turn) => `${PAGE}&${pastDay(turn)}&${commonWord(turn)}`,
  'Findings: otherwise sorted': ({ nth }) => `${PAGE}&sort=${oneOf(SORTS, nth)}`,
  'Findings: a deep page': ({ nth }) => `${PAGE}&offset=${1000 * (1 + (nth % 30))}`,
  'Findings, closed': () => `${PAGE}&status=closed&sort=-closed_at`,
  'Findings, open or closed': () => `${PAGE}&status=all`,
  'Findings, open or closed: of a hotel': ({ hotel }) => `${PAGE}&status=all&hotel=${hotel}`,
  'Findings, open or closed: of a criterion': ({ nth }) =>
    `${PAGE}&status=all&criterion=${oneOf(CRITERIA, nth)}`,
  'Findings, open or closed: searched, common words': (turn) => `${PAGE}&status=all&${commonWord(turn)}`,
  'Findings, open or closed: searched, rare words': (turn) => `${PAGE}&status=all&${rareWord(turn)}`,
  ...Object.fromEntries(
    FINDING_GROUPINGS.map((by) => [`Findings, by ${by}`, () => `/findings/groups?limit=100&by=${by}`]),
  ),
};

export const HOTEL_CALLS: Record<string, PathOf> = {
  Hotels: () => '/hotels?sort=worst&limit=200&peers_by=Region',
  'Hotels: of a region': (turn) => `/hotels?sort=worst&limit=200&peers_by=Brand&${region(turn)}`,
  'Hotels: the heat map': () => '/hotels/heat-map?sort=overall&limit=200',
};

export const MACHINE_CALLS: Record<string, PathOf> = {
  'Machines, searched': ({ hotel, nth }) =>
    `/machines?limit=8&search=${oneOf([`${codeOf(hotel)}-`, 'pos', 'front-1'], nth)}`,
  'A machine': (turn) => `/machines/${machineOf(turn)}`,
  "A machine's findings": (turn) => `${PAGE}&status=all&machine=${machineOf(turn)}`,
};

export const FIX_CALLS: Record<string, PathOf> = {
  "A hotel's fix list": ({ hotel }) => `/dashboard/${hotel}/fixes`,
};
