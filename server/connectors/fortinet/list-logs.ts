import { sql, type Expression } from 'kysely';
import type { AnswerOf, QueryOf } from '#contract/call.ts';
import { STORED_LEVELS, type listFirewallLogs } from '#contract/calls/fortinet.ts';
import type { Database, Tables } from '#server/database/database.ts';
import { folded, matches, orderOf, readPage } from '#server/database/paging.ts';
import { isAnyOf } from '#server/database/sql.ts';

type Call = typeof listFirewallLogs;
type Request = QueryOf<Call>;

/** With more sites than this, their newest lines are found sooner among everyone's than site by site. */
const FEW_SITES = 30;

/** The sites that have such lines, in the order of their names. `before` counts the lines of the earlier names. */
function sitesWithLines(db: Database, { search, level }: Request, direction: 'asc' | 'desc') {
  const name = folded('name');
  const upToHere = sql`sum(sum(lines)) over (order by ${name} ${sql.raw(direction)})`;
  return db
    .selectFrom('fortinet_log_counts')
    .innerJoin('sites', 'sites.id', 'site_id')
    .select([
      'sites.id',
      sql<number>`sum(lines)`.as('lines'),
      sql<number>`${upToHere} - sum(sum(lines)) over (partition by ${name})`.as('before'),
    ])
    .where('lines', '>', 0)
    .$if(level !== undefined, (query) => query.where(sql.ref('level'), '=', level))
    .$if(Boolean(search), (query) => query.where(matches(['name'], search ?? '')))
    .groupBy('sites.id')
    .execute();
}

/**
 * The lines among which the page lies. Where it can, that is the first few of each site or level, which an index
 * gives without sorting millions.
 */
function candidates(request: Request, sites: { id: number; before: number }[]) {
  const idsOf = (some: typeof sites) => some.map(({ id }) => id);
  const isOfLevel = request.level ? sql`level = ${request.level}` : sql`true`;
  const isWanted = request.search ? sql`${isOfLevel} and ${isAnyOf('site_id', idsOf(sites))}` : isOfLevel;
  const { column, direction } = orderOf(request.sort ?? '-date');
  const reach = request.limit === undefined ? undefined : (request.offset ?? 0) + request.limit;
  const firstOfEach = (key: string, values: Expression<unknown>, condition: Expression<unknown>) => sql`(
    select logs.* from unnest(${values}) wanted, lateral (
      select * from fortinet_logs where ${sql.ref(key)} = wanted and ${condition}
      order by logged_at ${sql.raw(direction)}, id ${sql.raw(direction)} limit ${reach}
    ) logs
  )`;
  const firstOfSites = (some: typeof sites) =>
    firstOfEach('site_id', sql`${idsOf(some)}::integer[]`, isOfLevel);

  if (reach !== undefined) {
    if (column === 'site' || column === 'name')
      return firstOfSites(sites.filter(({ before }) => before < reach));
    if (column === 'date' && sites.length <= FEW_SITES) return firstOfSites(sites);
    if (column === 'level') return firstOfEach('level', sql`${STORED_LEVELS}::text[]`, isWanted);
  }
  return sql`(select * from fortinet_logs where ${isWanted})`;
}

export async function listLogs(db: Database, request: Request): Promise<AnswerOf<Call>> {
  const sites = await sitesWithLines(db, request, orderOf(request.sort ?? '-date').direction);
  const lines = db
    .selectFrom(candidates(request, sites).$castTo<Tables['fortinet_logs']>().as('logs'))
    .innerJoin('sites', 'sites.id', 'logs.site_id')
    .select(['level', 'type', 'sub_type', 'message', 'log_id', 'logged_at', 'device_name', 'name as site']);
  const rows = await readPage(lines, request, {
    sorts: {
      date: 'logged_at',
      site: folded('sites.name'),
      name: folded('sites.name'),
      level: sql`array_position(${STORED_LEVELS}::text[], level)`,
      device_name: sql`lower(coalesce(device_name, sites.name)) collate "C"`,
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
  return { logs, total: sites.reduce((total, site) => total + site.lines, 0) };
}
