// Each query gives one row for each entry of its list, so the count and the lists cannot disagree.
import { sql } from 'kysely';
import { SMALLEST_DROP } from '#contract/calls/attention.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { can } from '#contract/roles.ts';
import { hasAccess } from '#server/accounts/users/rights.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { isShownTo } from '#server/api/access/hotel-rights.ts';
import { statusOn } from '#server/engine/exceptions/queries.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { NO_CAP } from '#server/scoring/curves.ts';

const MOST_DROPS = 5;

export type Viewer = Pick<Caller, 'userId' | 'role'>;
export type AttentionNeeds = Needs<'db' | 'clock' | 'calendar'>;

const newestRecords = (db: Database, viewer: Viewer) =>
  db
    .selectFrom('daily_records as record')
    .innerJoin('properties', 'id', 'record.property_id')
    .where('record.day', '=', sql<Day>`(select max(day) from daily_records)`)
    .where(isShownTo(viewer));

const weekStart = sql<{ day: Day; overall: number }>`(
  select day, overall from daily_records
  where property_id = record.property_id and day >= record.day - 7 order by day limit 1
)`;

export const attentionQueries = ({ db, clock, calendar }: AttentionNeeds, viewer: Viewer) => ({
  capped: newestRecords(db, viewer).select('id as pid').where('cap', '<', NO_CAP),

  drops: newestRecords(db, viewer)
    .crossJoinLateral(weekStart.as('start'))
    .select(['id as pid', 'name', 'start.overall as before', 'record.overall as after'])
    .select(['start.day as from', 'record.day as to'])
    .where(sql`start.overall - record.overall`, '>=', SMALLEST_DROP)
    .orderBy(sql`record.overall - start.overall`)
    .orderBy('id')
    .limit(MOST_DROPS),

  stale: newestRecords(db, viewer)
    .crossJoinLateral(sql<{ source: SourceId }>`(select unnest(stale_sources) as source)`.as('stale'))
    .select('stale.source')
    .groupBy('stale.source'),

  unlinked: db
    .selectFrom('sites')
    .select('source')
    .where(
      sql<boolean>`${sql.lit(can(viewer.role, 'links.edit'))} and property_id is null and is_listed and not is_guest`,
    )
    .groupBy('source'),

  listedAdmins: db
    .selectFrom('users')
    .select('id as pid')
    .where(
      sql<boolean>`${sql.lit(can(viewer.role, 'roles.grant'))} and role = 'admin' and not has_all_hotels`,
    )
    .where(hasAccess({ clock, calendar })),

  disputes: db
    .selectFrom('disputes')
    .select('disputes.id as pid')
    .where('status', '=', 'waiting')
    .where(statusOn(calendar.dayOf(clock.now())), '=', 'waiting'),
});

/** One cheap statement, with no levels or reasons, since every dashboard calls it. */
export async function countEntries(services: AttentionNeeds, viewer: Viewer): Promise<number> {
  const counts = Object.values(attentionQueries(services, viewer)).map(
    (query) => sql`(select count(*) from ${query} entries)`,
  );
  const total = sql<number>`${sql.join(counts, sql` + `)}`.as('total');
  return (await services.db.selectNoFrom(total).executeTakeFirstOrThrow()).total;
}
