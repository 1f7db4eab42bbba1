import type { HotelSize, LeaderboardRow, TopEntry } from '#contract/calls/leaderboard.ts';
import { thumbnailPath } from '#server/accounts/hotels/queries.ts';
import { isAmong } from '#server/api/access/hotel-rights.ts';
import { narrowByTags } from '#server/api/access/tags.ts';
import { COUNTED, leftOutOf } from '#server/engine/records/census.ts';
import { sumDays, sumMonths, type Totals } from '#server/engine/records/totals.ts';
import { countMedals, NO_MEDALS } from '#server/features/medals/queries.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { periodOf, previous, within, type Period, type YearOrMonth } from '#server/platform/time/periods.ts';
import { byStanding } from '#server/scoring/standing.ts';
import { byHotel, evolutionOf, periodScores } from './period-scores.ts';
import { ofSize } from './sizes.ts';

const TOP_LENGTH = 10;
const TOP_DAYS = 7;
/** Half a month, so that a hotel which left after a day or two cannot win by them. */
const DAYS_TO_KEEP_A_PLACE = 15;

/**
 * Those that still counted at the period's end, and those that are `kept` all the same, by name. So nothing that
 * happens later changes who is ranked.
 */
async function contendersIn(db: Database, period: Period, tags: string[], kept: Totals[] = []) {
  const tagged = await narrowByTags(db, 'all', tags);
  const [hotels, leftOut] = await Promise.all([
    db
      .selectFrom('properties')
      .select(['id', 'name', 'thumbnail_version'])
      .where(isAmong('id', tagged))
      .orderBy(sortKey('name'))
      .execute(),
    leftOutOf(db, period),
  ]);
  for (const { property_id } of kept) leftOut.delete(property_id);
  return hotels.filter(({ id }) => !leftOut.has(id));
}

/** The hotels that have a score, best first. Those that tie stay in their order. */
function rankHotels(hotels: Awaited<ReturnType<typeof contendersIn>>, totals: Totals[]) {
  const scores = periodScores(totals);
  return hotels
    .flatMap((hotel) => {
      const score = scores.get(hotel.id);
      return score ? [{ pid: hotel.id, name: hotel.name, image: thumbnailPath(hotel), ...score }] : [];
    })
    .toSorted(byStanding);
}

interface Contest {
  when: YearOrMonth;
  isOver: boolean;
  tags: string[];
  size?: HotelSize;
}

export async function readLeaderboard(
  db: Database,
  { when, isOver, tags, size }: Contest,
): Promise<LeaderboardRow[]> {
  const [totals, earlierTotals, medals] = await Promise.all([
    sumMonths(db, periodOf(when)),
    sumMonths(db, periodOf(previous(when))),
    countMedals(db, periodOf(when)),
  ]);
  const kept = isOver ? byHotel(totals).filter(({ days }) => days >= DAYS_TO_KEEP_A_PLACE) : [];
  const contenders = await contendersIn(db, periodOf(when), tags, kept);
  const earlier = periodScores(earlierTotals);
  const hotels = rankHotels(contenders, size ? ofSize(totals, size) : totals);

  return hotels.map(({ pid, name, image, overall, provisional }, index) => {
    const { gold, silver, bronze } = medals.get(pid) ?? NO_MEDALS;
    const evolution = evolutionOf(overall, earlier.get(pid)?.overall);
    return {
      pid,
      property_name: name,
      image,
      provisional,
      metric_overall_score: overall,
      metric_rank: index + 1,
      metric_evolution: evolution ?? 0,
      has_evolution: evolution !== null,
      metric_gold_medal: gold,
      metric_silver_medal: silver,
      metric_bronze_medal: bronze,
      metric_rewards: gold + silver + bronze,
    };
  });
}

export async function readTopOfWeek(db: Database, today: Day, tags: string[]): Promise<TopEntry[]> {
  const week = { first: addDays(today, 1 - TOP_DAYS), last: today };
  const [contenders, totals] = await Promise.all([contendersIn(db, week, tags), sumDays(db, week)]);
  const top = rankHotels(contenders, totals).slice(0, TOP_LENGTH);
  const topIds = top.map(({ pid }) => pid);
  const records = await db
    .selectFrom('daily_records')
    .select(['property_id', 'overall'])
    .where(isAnyOf('property_id', topIds))
    .where(within(week))
    .where(COUNTED)
    .orderBy('day', 'desc')
    .execute();

  return top.map(({ pid, name, image, overall, provisional }) => {
    const [newest, before] = records.filter((record) => record.property_id === pid);
    const change = newest && before ? newest.overall - before.overall : 0;
    return { pid, name, image, score: overall, change, provisional };
  });
}
