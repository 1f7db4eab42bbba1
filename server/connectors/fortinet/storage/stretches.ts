import { sql, type RawBuilder } from 'kysely';
import type { Arrival } from '#server/engine/connector.ts';
import type { Database } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import { SCORED_LEVELS } from '../levels.ts';
import type { Stretch } from './collector.ts';
import type { SiteIds } from './firewalls.ts';

/** Where stretches come from. A file may be imported twice, whereas syslog lines are always new. */
export type Origin = 'file' | 'syslog';

/** The stretches as a table named `incoming`. Two names for one firewall are merged here. */
function incoming(stretches: Stretch[], siteIds: SiteIds) {
  const rows = stretches.map(({ firewall, opening, day, lines, otherLines, newestAt }) => ({
    site_id: siteIds(firewall),
    opening,
    day,
    lines,
    other_lines: otherLines,
    newest_at: new Date(newestAt),
  }));
  return sql`(
    select site_id, opening, max(day) as day, sum(lines) as lines, sum(other_lines) as other_lines,
      max(newest_at) as newest_at
    from jsonb_to_recordset(${json(rows)}) as stretch(
      site_id integer, opening uuid, day date, lines bigint, other_lines bigint, newest_at timestamptz
    )
    group by site_id, opening
  ) as incoming`;
}

/** How many of a file's lines below the stored levels have not been counted before. */
export async function countNewOtherLines(db: Database, stretches: Stretch[], siteIds: SiteIds) {
  const { rows } = await sql<{ lines: number | null }>`
    select sum(greatest(0, incoming.other_lines - coalesce(known.other_lines, 0))) as lines
    from ${incoming(stretches, siteIds)}
    left join fortinet_stretches known using (site_id, opening)`.execute(db);
  return rows[0]?.lines ?? 0;
}

const ON_CONFLICT = {
  syslog: sql`set lines = known.lines + excluded.lines, other_lines = known.other_lines + excluded.other_lines`,
  file: sql`
    set day = excluded.day, lines = excluded.lines, other_lines = greatest(known.other_lines, excluded.other_lines)
    where excluded.lines > known.lines`,
};

export interface Saving {
  siteIds: SiteIds;
  origin: Origin;
  now: Date;
}

/** Records which firewalls were heard from on which days, and returns each one's latest arrival. */
export async function saveStretches(
  db: Database,
  stretches: Stretch[],
  { siteIds, origin, now }: Saving,
): Promise<Arrival[]> {
  const source = incoming(stretches, siteIds);
  // A timestamp clamped to now is an arrival only the first time, not when its file is imported again.
  const { rows } = await sql<Arrival>`
    with incoming as (select * from ${source}), grown as (
      insert into fortinet_stretches as known (site_id, opening, day, lines, other_lines)
      select site_id, opening, day, lines, other_lines from incoming
      on conflict (site_id, opening) do update ${ON_CONFLICT[origin]}
      returning site_id, opening
    )
    select site_id as "siteId", max(newest_at) as at from incoming
    where newest_at < ${now} or (site_id, opening) in (select * from grown)
    group by site_id`.execute(db);
  await sumUpDays(db, source);
  return rows;
}

/** `source` is a table of the sites and days to sum up. */
export async function sumUpDays(db: Database, source: RawBuilder<unknown>) {
  const perLevel = SCORED_LEVELS.flatMap((level) => [
    [level, sql`count(*) filter (where level = ${level})`] as const,
    [`${level}_lines`, sql`coalesce(sum(lines) filter (where level = ${level}), 0)`] as const,
  ]);
  const columns = ['other_lines', ...perLevel.map(([column]) => column)].map((column) => sql.ref(column));
  await sql`
    insert into fortinet_days (site_id, day, ${sql.join(columns)})
    select heard.*, others.*, ids.*
    from (select distinct site_id, day from ${source}) as heard,
    lateral (
      select coalesce(sum(other_lines), 0) from fortinet_stretches where site_id = heard.site_id and day = heard.day
    ) as others,
    lateral (
      select ${sql.join(perLevel.map(([, total]) => total))} from fortinet_log_ids
      where site_id = heard.site_id and day = heard.day
    ) as ids
    on conflict (site_id, day) do update
    set ${sql.join(columns.map((column) => sql`${column} = excluded.${column}`))}`.execute(db);
}
