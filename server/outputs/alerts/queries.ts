import { sql, type Expression } from 'kysely';
import {
  MOST_FINDINGS_IN_ALERT,
  type Alert,
  type AlertLists,
  type UrgentAlert,
} from '#contract/calls/alerts.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { isShownTo } from '#server/api/access/hotel-rights.ts';
import { worstFirst } from '#server/outputs/attention/urgent.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';

const MOST_ALERTS = 100;

type Reader = Pick<Caller, 'userId'>;

const selectAlerts = (db: Database, condition: Expression<boolean>) =>
  db
    .selectFrom('alerts')
    .innerJoin('alert_hotels', 'alert_id', 'alerts.id')
    .innerJoin('properties', 'properties.id', 'alert_hotels.property_id')
    .select(['alerts.id as pid', 'raised_at'])
    .where(condition)
    .where('properties.status', '!=', 'sold')
    .groupBy(['alerts.id', 'raised_at'])
    .orderBy('alerts.id', 'desc')
    .limit(MOST_ALERTS);

const ownMove = sql`(figures ->> 'score')::float8 - (figures ->> 'before')::float8
  - coalesce((figures ->> 'weight_points')::float8, 0)`;

const readScoreAlerts = (db: Database, reader: Reader, condition: Expression<boolean>) =>
  selectAlerts(db, condition)
    .select(['kind', 'source'])
    .select(
      sql<Alert['hotels']>`jsonb_agg(
        figures || jsonb_build_object('pid', property_id, 'name', name)
        order by figures -> 'cap', ${ownMove}, ${sortKey('name')}
      )`.as('hotels'),
    )
    .where('kind', '!=', 'urgent')
    .where(isShownTo(reader))
    .groupBy(['kind', 'source'])
    .$narrowType<{ kind: Alert['kind'] }>()
    .execute();

/** One import can make thousands urgent, so only the worst are described. */
const worstFindings = sql<UrgentAlert['findings']>`(
  select jsonb_agg(
    jsonb_build_object(
      'pid', findings.id, 'hotel', jsonb_build_object('pid', properties.id, 'name', name),
      'source', findings.source, 'criterion', criterion, 'subject', subject, 'detail', detail,
      'machine', machine, 'cap', cap
    ) order by array_position(worst_ids, findings.id)
  )
  from findings join properties on properties.id = property_id
  where findings.id = any(worst_ids)
)`;

/** These reach everyone who has the hotel, even a hidden one. */
function readUrgentAlerts(db: Database, condition: Expression<boolean>) {
  const alerts = selectAlerts(db, condition)
    .innerJoin('findings', (join) => join.on(sql<boolean>`findings.id = any(finding_ids)`))
    .select(sql<number>`count(*)`.as('total'))
    .select(
      sql`(array_agg(findings.id order by ${worstFirst}))[:${sql.lit(MOST_FINDINGS_IN_ALERT)}]`.as(
        'worst_ids',
      ),
    )
    .where('kind', '=', 'urgent');
  return db
    .selectFrom(alerts.as('urgent'))
    .select(['pid', 'raised_at', 'total', worstFindings.as('findings')])
    .orderBy('pid', 'desc')
    .execute();
}

const withIsoTime = <Row extends { raised_at: Date }>({ raised_at, ...row }: Row) => ({
  ...row,
  raised_at: raised_at.toISOString(),
});

/** The alerts that meet `condition`, newest first, each with those of its hotels that `db` is confined to. */
export async function readAlerts(
  db: Database,
  reader: Reader,
  condition: Expression<boolean>,
): Promise<AlertLists> {
  // An alert raised between the two reads could be passed over by a client that goes on from the highest pid.
  const { newest } = await db
    .selectFrom('alerts')
    .select(sql<number>`coalesce(max(id), 0)`.as('newest'))
    .executeTakeFirstOrThrow();
  const isAsked = sql<boolean>`${condition} and alerts.id <= ${newest}`;
  const [alerts, urgent] = await Promise.all([
    readScoreAlerts(db, reader, isAsked),
    readUrgentAlerts(db, isAsked),
  ]);
  return { alerts: alerts.map(withIsoTime), urgent: urgent.map(withIsoTime) };
}
