import { sql } from 'kysely';
import { DROP_POINTS } from '#contract/calls/alerts.ts';
import { SMALLEST_DROP, type Attention } from '#contract/calls/attention.ts';
import { editsAfter, pointsInRecord } from '#server/engine/weights/moves.ts';
import { readMoves } from '#server/features/explanations/explain.ts';
import { addDays, DAY_MS, type Day } from '#server/platform/time/calendar.ts';
import { NOISE } from '#server/scoring/standing.ts';
import { openRecords, type AttentionNeeds, type Viewer } from './records.ts';
import { hasUrgentFinding } from './urgent.ts';

const WEEK_DAYS = 7;
const MOST_WEEKLY_DROPS = 5;

export const weekAgo = ({ clock }: AttentionNeeds) => new Date(clock.now().getTime() - WEEK_DAYS * DAY_MS);

/** A score to compare with, and what edits of weights have added to the hotel's since. */
interface Mark {
  before: number;
  weight_points: number;
}

const weightPoints = (version: string) => editsAfter('record.property_id', version, pointsInRecord);

const weekStart = sql<Mark & { day: Day }>`(
  select day, overall as before, ${weightPoints('first.model_version')} as weight_points
  from daily_records first
  where property_id = record.property_id and day >= record.day - ${sql.lit(WEEK_DAYS)} order by day limit 1
)`;

/** Such drops are ranked apart, or a few capped hotels would crowd out every other drop. */
const isAtUrgentCap = sql<boolean>`(record.overall >= record.cap and ${hasUrgentFinding})`;

/** The highest score from which the hotel has had a drop alert since then. */
const alertedSince = (since: Date) => sql<Mark & { raised_at: Date }>`(
  select * from (
    select raised_at, (figures ->> 'before')::float8 as before, ${weightPoints('before_version')} as weight_points
    from alerts join alert_hotels on alert_id = alerts.id
    where property_id = record.property_id and kind = 'drop' and raised_at >= ${since}
  ) told
  order by before + weight_points desc limit 1
)`;

/** How far a hotel has fallen from a mark by its own doing. */
const ownFall = (mark: 'start' | 'alert') =>
  sql<number>`${sql.ref(`${mark}.before`)} + ${sql.ref(`${mark}.weight_points`)} - record.overall`;

interface Options {
  /** Every hotel that fell by enough, and not only those that fell most. */
  isComplete?: boolean;
}

/**
 * The largest falls over the week, and every hotel that has not made up a drop of which an alert told. A week's
 * first and last scores alone would miss a hotel that rose and then fell. Edits of weights count neither way.
 */
export function dropsQuery(services: AttentionNeeds, viewer: Viewer, { isComplete }: Options = {}) {
  const alerts = alertedSince(weekAgo(services));
  const moves = openRecords(services, viewer)
    .crossJoinLateral(weekStart.as('start'))
    .leftJoinLateral(alerts.as('alert'), (join) => join.on(ownFall('alert'), '>=', DROP_POINTS.min))
    .select(['id as pid', 'name', 'record.overall as after', 'start.day as from', 'record.day as to'])
    .select(['alert.raised_at', sql<number>`coalesce(alert.before, start.before)`.as('before')])
    .select(sql<number>`coalesce(alert.weight_points, start.weight_points)`.as('weight_points'))
    .select(sql<number>`coalesce(${ownFall('alert')}, ${ownFall('start')})`.as('fall'))
    .select(isAtUrgentCap.as('has_urgent_finding'))
    .select(
      sql<number>`row_number() over (partition by ${isAtUrgentCap} order by ${ownFall('start')} desc, id)`.as(
        'place',
      ),
    );

  const isListed = isComplete ? sql`true` : sql`place <= ${MOST_WEEKLY_DROPS}`;
  return services.db
    .selectFrom(moves.as('moves'))
    .selectAll()
    .where(sql<boolean>`(raised_at is not null or (${isListed} and fall >= ${SMALLEST_DROP}))`);
}

export async function readDrops(
  services: AttentionNeeds,
  viewer: Viewer,
  options?: Options,
): Promise<Attention['drops']> {
  const rows = await dropsQuery(services, viewer, options).orderBy('fall', 'desc').orderBy('pid').execute();
  const drops = rows.map(({ raised_at, from, weight_points, ...drop }) => {
    const eve = raised_at ? addDays(services.calendar.dayOf(raised_at), -1) : from;
    return {
      ...drop,
      weight_points: Math.abs(weight_points) < NOISE ? undefined : weight_points,
      from: eve > from ? eve : from,
      alerted_at: raised_at?.toISOString(),
    };
  });

  // One outbreak can drop every hotel, so those that share their days are explained together.
  const reasons = new Map<number, Attention['drops'][number]['reason']>();
  for (const [from, { to }] of new Map(drops.map((drop) => [drop.from, drop]))) {
    const hotelIds = drops.filter((drop) => drop.from === from).map(({ pid }) => pid);
    for (const [pid, { reason }] of await readMoves(services, hotelIds, { from, to })) {
      // A rise and a fall within one day leave no trace in the daily records.
      if (reason && reason.points < 0) reasons.set(pid, reason);
    }
  }
  return drops.map((drop) => ({ ...drop, reason: reasons.get(drop.pid) }));
}
