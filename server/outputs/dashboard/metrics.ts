import { sql, type InferResult } from 'kysely';
import { CHART_POINTS, type Metric, type MetricFilter } from '#contract/calls/dashboard.ts';
import { thumbnailPath } from '#server/accounts/hotels/queries.ts';
import { COUNTED, unscoredOn } from '#server/engine/records/census.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { periodOf, within } from '#server/platform/time/periods.ts';
import { groupCoverage } from '#server/scoring/group-coverage.ts';

const selectRecords = (db: Database) =>
  db
    .selectFrom('daily_records as record')
    .innerJoin('properties', 'properties.id', 'record.property_id')
    .leftJoin('medals', (join) =>
      join.onRef('medals.property_id', '=', 'record.property_id').onRef('medals.day', '=', 'record.day'),
    )
    .selectAll('record')
    .select(['id', 'name', 'thumbnail_version', 'medal'])
    .orderBy('record.day', 'desc');

const toMetric = (row: InferResult<ReturnType<typeof selectRecords>>[number]): Metric => ({
  created_at: row.written_at.toISOString(),
  metric_awareness: row.awareness,
  metric_compliance: row.compliance,
  metric_experience: row.experience,
  metric_overall_score: row.overall,
  metric_rank: row.rank,
  metric_gold_medal: Number(row.medal === 'gold'),
  metric_silver_medal: Number(row.medal === 'silver'),
  metric_bronze_medal: Number(row.medal === 'bronze'),
  property: { pid: row.id, name: row.name, thumbnail: thumbnailPath(row) },
  day: row.day,
  coverage: row.coverage,
  provisional: row.provisional,
  stale_sources: row.stale_sources,
  ...(row.not_measured.length > 0 && { not_measured: row.not_measured }),
  cap: row.cap,
  bonus: row.bonus,
});

/** Newest first. */
export async function readHotelMetrics(
  db: Database,
  hotelId: number,
  filter: MetricFilter,
): Promise<Metric[]> {
  const records = selectRecords(db)
    .where('record.property_id', '=', hotelId)
    .where(within(periodOf(filter), 'record.day'));
  const rows = await (filter.days ? records.limit(filter.days) : records).execute();
  return rows.map(toMetric);
}

export async function readRecentMetrics(db: Database, today: Day): Promise<Metric[]> {
  const rows = await selectRecords(db)
    .where('record.day', '>', addDays(today, -CHART_POINTS))
    .where('status', '!=', 'sold')
    .orderBy(sortKey('name'))
    .execute();
  return rows.map(toMetric);
}

const meanOf = <Mean extends number | null>(column: string) => sql<Mean>`avg(${sql.ref(column)})`;

/** The plain mean of each day over the hotels that counted on it and had a score, newest first. */
export async function readGroupMetrics(db: Database, filter: MetricFilter): Promise<Metric[]> {
  const period = periodOf(filter);
  const newestDay = db
    .selectFrom('daily_records')
    .select(sql`max(day)`.as('day'))
    .where(within(period));
  // In a fixed order, or a finished day's last digit would depend on the query's plan.
  const records = db
    .selectFrom('daily_records')
    .select([
      'day',
      'written_at',
      'awareness',
      'compliance',
      'experience',
      'overall',
      'coverage',
      'provisional',
    ])
    .where(COUNTED)
    .where(within(period))
    .$if(filter.days !== undefined, (query) =>
      query.where(sql<boolean>`day > ${newestDay} - ${filter.days}::integer`),
    )
    .orderBy('day', 'desc')
    .orderBy('property_id');
  const rows = await db
    .selectFrom(records.as('records'))
    .select([
      'day',
      sql<Date>`max(written_at)`.as('writtenAt'),
      meanOf<number | null>('awareness').as('metric_awareness'),
      meanOf<number | null>('compliance').as('metric_compliance'),
      meanOf<number | null>('experience').as('metric_experience'),
      meanOf<number>('overall').as('metric_overall_score'),
      sql<number>`count(*)`.as('scored'),
      sql<number>`sum(coverage)`.as('coverageSum'),
      sql<boolean>`bool_and(provisional)`.as('areAllProvisional'),
      unscoredOn(sql.ref<Day>('records.day')).as('unscored'),
    ])
    .groupBy('day')
    .orderBy('day', 'desc')
    .execute();

  return rows.map(({ writtenAt, scored, coverageSum, areAllProvisional, unscored, ...means }) => ({
    ...means,
    created_at: writtenAt.toISOString(),
    ...groupCoverage({ scored, coverageSum, areAllProvisional }, unscored),
    hotels: { scored, total: scored + unscored },
    metric_rank: 0,
    metric_gold_medal: 0,
    metric_silver_medal: 0,
    metric_bronze_medal: 0,
    property: null,
  }));
}
