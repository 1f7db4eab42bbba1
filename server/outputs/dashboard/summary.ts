import { CHART_POINTS, type HotelStanding, type Metric, type Summary } from '#contract/calls/dashboard.ts';
import { censusOf, COUNTED, countedAtEndOf } from '#server/engine/records/census.ts';
import {
  topOfMonth,
  topOfWeek,
  type RankingNeeds,
  type TopScope,
} from '#server/features/leaderboard/rankings.ts';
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
        last.select('rank').where(COUNTED).as('rank'),
        last.select('overall').where(within(monthBefore)).as('earlier'),
      ])
      .executeTakeFirstOrThrow(),
    countAllMedalsOf(db, hotelId),
  ]);
  const score = newest.metric_overall_score;
  return { rank, score, change: earlier === null ? null : score - earlier, medals };
}

export async function readHotelSummary(
  db: Database,
  services: RankingNeeds,
  hotelId: number,
  top: TopScope,
): Promise<Summary> {
  const [metrics, top7days] = await Promise.all([
    readHotelMetrics(db, hotelId, { days: CHART_POINTS }),
    topOfWeek(services, top),
  ]);
  const standing = await readStanding(db, hotelId, metrics[0]);
  return { metrics, top7days, standing, leaders: [], leaders_only: top.isLimited };
}

/** The means are of the hotels that `db` holds. The rankings are of every hotel that has the tags. */
export async function readGroupSummary(
  db: Database,
  services: RankingNeeds,
  top: TopScope,
): Promise<Summary> {
  const [metrics, counted, top7days, leaders] = await Promise.all([
    readGroupMetrics(db, { days: CHART_POINTS }),
    countedAtEndOf(db, periodOf({})),
    topOfWeek(services, top),
    topOfMonth(services, top),
  ]);
  return {
    metrics,
    top7days,
    standing: null,
    leaders,
    leaders_only: top.isLimited,
    hotels: censusOf(counted),
  };
}
