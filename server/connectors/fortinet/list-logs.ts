import { sql } from 'kysely';
import type { AnswerOf, QueryOf } from '#contract/call.ts';
import { STORED_LEVELS, type listFirewallLogs } from '#contract/calls/fortinet.ts';
import type { Database } from '#server/database/database.ts';
import { folded, matches, page } from '#server/database/paging.ts';
import { isAnyOf } from '#server/database/sql.ts';

type Call = typeof listFirewallLogs;

/** Looked up first, so that a search reads each site's name once and not once per line. */
async function sitesMatching(db: Database, search: string) {
  const sites = await db
    .selectFrom('sites')
    .select('id')
    .where('source', '=', 'fortinet')
    .where(matches(['name'], search))
    .execute();
  return sites.map(({ id }) => id);
}

export async function listLogs(
  db: Database,
  { search, level, ...paging }: QueryOf<Call>,
): Promise<AnswerOf<Call>> {
  let lines = db
    .selectFrom('fortinet_logs as logs')
    // The planner leaves a left join out of the count.
    .leftJoin('sites', 'sites.id', 'logs.site_id')
    .select(['level', 'type', 'sub_type', 'message', 'log_id', 'logged_at', 'device_name'])
    .select((eb) => eb.ref('sites.name').$notNull().as('site'));
  if (level) lines = lines.where('level', '=', level);
  if (search) lines = lines.where(isAnyOf('logs.site_id', await sitesMatching(db, search)));

  const { rows, total } = await page(lines, paging, {
    search: [],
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
  return { logs, total };
}
