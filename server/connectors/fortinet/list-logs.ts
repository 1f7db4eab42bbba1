import { sql, type Expression } from 'kysely';
import type { AnswerOf, QueryOf } from '#contract/call.ts';
import { NEWEST_LINES_SEARCHED, STORED_LEVELS, type listFirewallLogs } from '#contract/calls/fortinet.ts';
import type { Database, Tables } from '#server/platform/database/database.ts';
import { sortKey, matches, orderOf, readPage } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { byLabel } from '#server/platform/database/label-search.ts';

type Call = typeof listFirewallLogs;
type Request = QueryOf<Call>;

/** With more devices than this, one query for the newest lines is faster than one per device. */
const FEW_DEVICES = 30;

const DEVICE_ORDER = sql`sort_key(coalesce(nullif(device_name, ''), sites.name)) collate "C"`;

interface Device {
  site_id: number;
  device_name: string;
  lines: number;
  /** When sorted by site or device: how many lines sort strictly before this device's. */
  before: number;
}

const hasDevice = (text: string) =>
  sql<boolean>`sites.id in (select site_id from fortinet_log_counts where ${matches(['device_name'], text)})`;

/** The devices with matching lines. A site has several once its firewall is renamed. */
function devicesWithLines(
  db: Database,
  { search, search_in, level, sort = '-date' }: Request,
): Promise<Device[]> {
  const { column, direction } = orderOf(sort);
  const name = column === 'device_name' ? DEVICE_ORDER : sortKey('name');
  const earlier = sql`order by ${name} ${sql.raw(direction)} range unbounded preceding`;
  const peers = sql`order by ${name} ${sql.raw(direction)} range current row`;
  return db
    .selectFrom('fortinet_log_counts')
    .innerJoin('sites', 'sites.id', 'site_id')
    .select([
      'sites.id as site_id',
      'device_name',
      sql<number>`sum(lines)`.as('lines'),
      sql<number>`sum(sum(lines)) over (${earlier}) - sum(sum(lines)) over (${peers})`.as('before'),
    ])
    .where('lines', '>', 0)
    .$if(level !== undefined, (query) => query.where(sql.ref('level'), '=', level))
    .$if(Boolean(search), (query) =>
      query.where(matches(search_in ? ['name', hasDevice] : ['name'], search ?? '')),
    )
    .groupBy(['sites.id', 'sites.name', 'device_name'])
    .execute();
}

/**
 * A subquery that contains the page. Where possible it takes only the first rows of each device or level, which
 * an index gives without sorting millions.
 */
function candidates({ search, level, sort = '-date', offset = 0, limit }: Request, devices: Device[]) {
  const isOfLevel = level ? sql`level = ${level}` : sql`true`;
  const siteIds = devices.map(({ site_id }) => site_id);
  const isOfSites = search ? isAnyOf('site_id', siteIds) : sql`true`;
  const isWanted = sql`${isOfLevel} and ${isOfSites}`;
  if (limit === undefined) return sql`(select * from fortinet_logs where ${isWanted})`;

  const { column, direction } = orderOf(sort);
  const reach = offset + limit;
  const first = (condition: Expression<unknown>, ...keys: Expression<unknown>[]) => {
    const order = [...keys, sql`logged_at`, sql`id`].map((key) => sql`${key} ${sql.raw(direction)}`);
    return sql`(select * from fortinet_logs where ${condition} order by ${sql.join(order)} limit ${reach})`;
  };
  // A `case` hides this test from the planner, which would underestimate its rows and sort all the site's lines.
  const isOfDevice = sql`case when site_id = wanted.site then coalesce(device_name, '') = wanted.device end`;
  const firstOfDevices = (some: Device[]) => sql`(
    select logs.*
    from unnest(${some.map((each) => each.site_id)}::integer[], ${some.map((each) => each.device_name)}::text[])
      as wanted (site, device),
    lateral ${first(sql`site_id = wanted.site and ${isOfDevice} and ${isOfLevel}`)} logs
  )`;
  // One query per level, so that the planner can use each level's statistics.
  const firstOfLevels = (...keys: Expression<unknown>[]) => {
    const parts = (level ? [level] : STORED_LEVELS).map((each) =>
      first(sql`level = ${each} and ${isOfSites}`, ...keys),
    );
    return sql`(${sql.join(parts, sql` union all `)})`;
  };

  switch (column) {
    case 'date':
      return devices.length <= FEW_DEVICES ? firstOfDevices(devices) : first(isWanted);
    case 'level':
      return firstOfLevels();
    case 'type':
    case 'sub_type':
      return firstOfLevels(sql`${sql.ref(column)} collate "C"`);
    default:
      return firstOfDevices(devices.filter(({ before }) => before < reach));
  }
}

const LINE_TEXT = [
  'message',
  'type',
  'sub_type',
  byLabel('level', STORED_LEVELS, (t, level) => t(`fortinetPages.levels.${level}`)),
];

/** The recent lines of other devices whose own text matches. */
async function findByText(db: Database, { search, search_in, level }: Request, devices: Device[]) {
  if (!search || !search_in) return [];
  const newest = db
    .selectFrom('fortinet_logs')
    .selectAll()
    .$if(level !== undefined, (query) => query.where(sql.ref('level'), '=', level))
    .orderBy('logged_at', 'desc')
    .orderBy('id', 'desc')
    .limit(NEWEST_LINES_SEARCHED);
  const lines = await db
    .selectFrom(newest.as('newest'))
    .select('id')
    .where((line) =>
      line.not(
        isAnyOf(
          'site_id',
          devices.map(({ site_id }) => site_id),
        ),
      ),
    )
    .where(matches(LINE_TEXT, search))
    .execute();
  return lines.map(({ id }) => id);
}

export async function listLogs(db: Database, request: Request): Promise<AnswerOf<Call>> {
  const devices = await devicesWithLines(db, request);
  const foundIds = await findByText(db, request, devices);
  const ofDevices = candidates(request, devices);
  const pool =
    foundIds.length > 0
      ? sql`(${ofDevices} union all select * from fortinet_logs where ${isAnyOf('id', foundIds)})`
      : ofDevices;
  const lines = db
    .selectFrom(pool.$castTo<Tables['fortinet_logs']>().as('logs'))
    .innerJoin('sites', 'sites.id', 'logs.site_id')
    .select(['level', 'type', 'sub_type', 'message', 'log_id', 'logged_at', 'device_name', 'name as site']);
  const rows = await readPage(lines, request, {
    sorts: {
      date: 'logged_at',
      site: sortKey('sites.name'),
      name: sortKey('sites.name'),
      level: sql`array_position(${STORED_LEVELS}::text[], level)`,
      device_name: DEVICE_ORDER,
      type: sql`type collate "C"`,
      sub_type: sql`sub_type collate "C"`,
    },
    defaultSort: '-date',
    tieBreak: ['logged_at', 'logs.id'],
  });

  const logs = rows.map(({ logged_at, device_name, ...line }) => ({
    ...line,
    device_name: device_name ?? line.site,
    date: logged_at.toISOString(),
  }));
  return { logs, total: devices.reduce((total, device) => total + device.lines, foundIds.length) };
}
