import { sql } from 'kysely';
import { inBatches, isStillScored } from '#server/engine/retention/delete-in-batches.ts';
import type { Database } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import type { StoredLine } from './collector.ts';
import type { SiteIds } from './firewalls.ts';

/** Rows are locked in a fixed order, to avoid deadlocks. */
const addToCounts = (lines: 'added' | 'deleted') => sql`
  insert into fortinet_log_counts as known (site_id, level, device_name, lines)
  select site_id, level, coalesce(device_name, ''), ${sql.lit(lines === 'added' ? 1 : -1)} * count(*)
  from ${sql.table(lines)} group by 1, 2, 3 order by 1, 2, 3
  on conflict (site_id, level, device_name) do update set lines = known.lines + excluded.lines`;

/** Stores the lines that are not there yet, notes their log ids for the score, and returns their number. */
export async function insertLines(db: Database, lines: StoredLine[], siteIds: SiteIds): Promise<number> {
  if (lines.length === 0) return 0;
  const incoming = lines.map((line) => ({
    site_id: siteIds(line.stretch.firewall),
    day: line.stretch.day,
    logged_at: new Date(line.at),
    level: line.level,
    log_id: line.logId,
    device_name: line.name ?? line.serial,
    type: line.type,
    sub_type: line.subtype,
    message: line.message,
    fingerprint: line.fingerprint,
  }));
  const columns = sql`site_id, logged_at, level, log_id, device_name, type, sub_type, message, fingerprint`;

  const { rows } = await sql<{ added: number }>`
    with incoming as (
      select * from jsonb_to_recordset(${json(incoming)}) as line(
        site_id integer, day date, logged_at timestamptz, level text, log_id text, device_name text,
        type text, sub_type text, message text, fingerprint uuid
      )
    ), added as (
      insert into fortinet_logs (${columns}) select ${columns} from incoming
      on conflict (site_id, fingerprint) do nothing
      returning site_id, fingerprint, level, device_name
    ), counted as (
      ${addToCounts('added')}
    ), noted as (
      insert into fortinet_log_ids as known (site_id, day, level, log_id, lines)
      select site_id, day, case level when 'emergency' then 'alert' else level end, log_id, count(*)
      from incoming where (site_id, fingerprint) in (select site_id, fingerprint from added)
      group by 1, 2, 3, 4
      on conflict (site_id, day, level, log_id) do update set lines = known.lines + excluded.lines
    )
    select count(*) as added from added`.execute(db);
  return rows[0]?.added ?? 0;
}

/** How many lines `insertLines` would store. */
export async function countNewLines(db: Database, lines: StoredLine[], siteIds: SiteIds): Promise<number> {
  const keys = lines.map(({ stretch, fingerprint }) => ({ site_id: siteIds(stretch.firewall), fingerprint }));
  const { rows } = await sql<{ known: number }>`
    select count(*) as known
    from jsonb_to_recordset(${json(keys)}) as line(site_id integer, fingerprint uuid)
    join fortinet_logs using (site_id, fingerprint)`.execute(db);
  return lines.length - (rows[0]?.known ?? 0);
}

/** Deletes old lines, except those behind a silent firewall's last score, which are kept to explain it. */
export function expireLines(db: Database, before: Date): Promise<void> {
  const isShown = isStillScored('fortinet_logs.logged_at', sql`sites.id = fortinet_logs.site_id`);
  return inBatches('fortinet_logs', sql`logged_at < ${before} and not ${isShown}`, async (isInBatch) => {
    const { rows } = await sql<{ deleted: number }>`
      with deleted as (
        delete from fortinet_logs where ${isInBatch} returning site_id, level, device_name
      ), counted as (
        ${addToCounts('deleted')}
      )
      select count(*) as deleted from deleted`.execute(db);
    return rows[0]?.deleted ?? 0;
  });
}
