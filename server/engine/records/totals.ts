import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { within, type Period } from '#server/platform/time/periods.ts';
import { PROVISIONAL_BELOW } from '#server/scoring/coverage.ts';
import { COUNTED } from './census.ts';

/** Sums over the days on which one hotel counted. Unlike means, sums of several periods can be added together. */
export interface Totals {
  property_id: number;
  days: number;
  overall: number;
  without_bonus: number;
  coverage: number;
  /** The days with agent data, and the sum of their live agents. */
  agent_days: number;
  agents: number;
}

export const FIGURES = ['days', 'overall', 'without_bonus', 'coverage', 'agent_days', 'agents'] as const;

/** A day that is provisional in spite of its coverage had manual entries alone. In a ranking it covers nothing. */
const rankedCoverage = sql<number>`case when provisional and coverage >= ${sql.lit(PROVISIONAL_BELOW)} then 0 else coverage end`;

/** Scores are added in a fixed order, or a finished period's last digit would depend on the query's plan. */
const selectSums = (db: Database) =>
  db
    .selectFrom('daily_records')
    .select([
      'property_id',
      sql<number>`count(*)`.as('days'),
      sql<number>`sum(overall order by day)`.as('overall'),
      sql<number>`sum(least(cap, measured))`.as('without_bonus'),
      sql<number>`sum(${rankedCoverage})`.as('coverage'),
      sql<number>`count(agents)`.as('agent_days'),
      sql<number>`coalesce(sum(agents), 0)`.as('agents'),
    ])
    .where(COUNTED)
    .groupBy('property_id');

export const sumDays = (db: Database, period: Period): Promise<Totals[]> =>
  selectSums(db).where(within(period)).execute();

/** For a period of whole months. A month with no stored total is summed from its daily records. */
export async function sumMonths(db: Database, period: Period): Promise<Totals[]> {
  const summed = await db
    .selectFrom('monthly_totals')
    .select(({ fn }) => FIGURES.map((figure) => fn.sum<number>(figure).orderBy('last_day').as(figure)))
    .select(({ fn }) => ['property_id', fn.max('last_day').as('until')])
    .where(within(period, 'last_day'))
    .groupBy('property_id')
    .execute();
  const first = summed.reduce((day, { until }) => (until >= day ? addDays(until, 1) : day), period.first);
  return first > period.last ? summed : [...summed, ...(await sumDays(db, { ...period, first }))];
}

/** Refreshes `monthly_totals` after records from `changed` on were written. The newest record's month is left out. */
export async function sumUpFinishedMonths(db: Database, changed: Day): Promise<void> {
  await db.deleteFrom('monthly_totals').where('last_day', '>=', changed).execute();
  const { rows: months } = await sql<Period>`
    select month::date as first, (month + interval '1 month -1 day')::date as last
    from generate_series(
      date_trunc('month', (
        select min(day)::timestamp from daily_records
        where day > (select coalesce(max(last_day), '-infinity') from monthly_totals)
      )),
      date_trunc('month', (select max(day)::timestamp from daily_records)) - interval '1 month',
      interval '1 month'
    ) as month`.execute(db);

  for (const month of months) {
    await db
      .insertInto('monthly_totals')
      .columns(['property_id', ...FIGURES, 'last_day'])
      .expression(
        selectSums(db)
          .select(sql`${month.last}::date`.as('last_day'))
          .where(within(month)),
      )
      .execute();
  }
}
