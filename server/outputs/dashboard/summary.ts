import { CHART_POINTS, type HotelStanding, type Metric, type Summary } from '#contract/calls/dashboard.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Rankings } from '#server/features/leaderboard/rankings.ts';
import { countAllMedalsOf } from '#server/features/medals/queries.ts';
import type { Database } from '#server/platform/database/database.ts';
import { monthOf, periodOf, previous, within } from '#server/platform/time/periods.ts';
import { readGroupMetrics, readHotelMetrics } from './metrics.ts';

async function readStanding(db: Database, hotelId: number, newest?: Metric): Promise<HotelStanding | null> {
  if (!newest?.day) return null;

  const last = db
    .selectFrom('daily_records')
    .where('property_id', '=', hotelId)
    .orderBy('day', 'desc')
    .limit(1);
  const monthBefore = periodOf(previous(monthOf(newest.day)));
  const [{ rank, earlier }, medals] = await Promise.all([
    db
      .selectNoFrom([
        last.select('rank').where('rank', '>', 0).as('rank'),
        last.select('overall').where(within(monthBefore)).as('earlier'),
      ])
      .executeTakeFirstOrThrow(),
    countAllMedalsOf(db, hotelId),
  ]);
  const score = newest.metric_overall_score;
  return { rank, score, change: earlier === null ? null : score - earlier, medals };
}

export async function readHotelSummary(db: Database, rankings: Rankings, hotelId: number): Promise<Summary> {
  const [metrics, top7days] = await Promise.all([
    readHotelMetrics(db, hotelId, { days: CHART_POINTS }),
    rankings.topOfWeek(),
  ]);
  return { metrics, top7days, standing: await readStanding(db, hotelId, metrics[0]), leaders: [] };
}

export async function readGroupSummary(db: Database, rankings: Rankings, caller: Caller): Promise<Summary> {
  const [metrics, top7days, leaders] = await Promise.all([
    readGroupMetrics(db, caller, { days: CHART_POINTS }),
    rankings.topOfWeek(),
    rankings.leaders(),
  ]);
  return { metrics, top7days, standing: null, leaders };
}
