import { sql } from 'kysely';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';
import type { Stretch } from './collector.ts';
import { lockFirewallLogs, type SiteIds } from './firewalls.ts';
import { sumUpDays } from './stretches.ts';

/** A batch older than this is presumed dead. If it does finish, it scores its days again. */
const ABANDONED_AFTER_MS = 10 * MINUTE_MS;

function daysOf(stretches: Stretch[], siteIds: SiteIds) {
  const rows = [...new Set(stretches)].map(({ firewall, day, newestAt }) => ({
    site_id: siteIds(firewall),
    day,
    newest_at: new Date(newestAt),
  }));
  return sql`jsonb_to_recordset(${json(rows)}) as days(site_id integer, day date, newest_at timestamptz)`;
}

/** Marks the days of lines that are stored ahead of their batch, in case the batch never finishes. */
export async function markUnscored(db: Database, stretches: Stretch[], siteIds: SiteIds, now: Date) {
  await sql`
    insert into fortinet_unscored_days as known (site_id, day, newest_at, noted_at)
    select site_id, day, max(newest_at), ${now}::timestamptz from ${daysOf(stretches, siteIds)} group by site_id, day
    on conflict (site_id, day) do update
    set newest_at = greatest(known.newest_at, excluded.newest_at), noted_at = excluded.noted_at`.execute(db);
}

export async function markScored(db: Database, stretches: Stretch[], siteIds: SiteIds) {
  await sql`
    delete from fortinet_unscored_days
    where (site_id, day) in (select site_id, day from ${daysOf(stretches, siteIds)})`.execute(db);
}

/** Scores the lines that a crash or a failure left behind, so that whatever is listed also counts. */
export async function scoreAbandonedLines({ db, clock, scores }: Needs<'db' | 'clock' | 'scores'>) {
  const isAbandoned = sql<boolean>`noted_at < ${new Date(clock.now().getTime() - ABANDONED_AFTER_MS)}`;
  const any = db.selectFrom('fortinet_unscored_days').select('day').where(isAbandoned).limit(1);
  if (!(await any.executeTakeFirst())) return;

  await scores.takeIn(async ({ trx, arrived }) => {
    await lockFirewallLogs(trx);
    const days = await trx.deleteFrom('fortinet_unscored_days').where(isAbandoned).returningAll().execute();
    await sumUpDays(trx, sql`jsonb_to_recordset(${json(days)}) as days(site_id integer, day date)`);
    await arrived(
      'fortinet',
      days.map(({ site_id, newest_at }) => ({ siteId: site_id, at: newest_at })),
    );
  });
}
