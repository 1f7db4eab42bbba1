import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { getTrends, Trends } from '#contract/calls/trends.ts';
import { readWholeFrom } from '#server/engine/findings/settings.ts';
import type { Needs } from '#server/engine/services.ts';
import { selectMatching } from '#server/features/findings/matching.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { HotelSet } from './hotel-set.ts';
import { daysOf } from './kept-days.ts';
import { capMarksOf, lineOf, scoredThroughout } from './lines.ts';
import { defaultStepOf, rangeOf } from './range.ts';
import { splitByTag } from './series.ts';
import { readTrendSettings } from './settings.ts';
import { workOf } from './work.ts';

export type TrendNeeds = Needs<'db' | 'cache' | 'clock' | 'calendar'>;

async function readBacklog(services: TrendNeeds, day: Day) {
  const { query, view } = await selectMatching(services, { kind: 'fault', as_of: day });
  return query
    .select(sql<number>`count(*)`.as('open'))
    .select(sql<number>`count(*) filter (where ${view.isOverdue})`.as('overdue'))
    .executeTakeFirstOrThrow();
}

/** The first version is no change. */
async function readWeightMarks({ db, calendar }: TrendNeeds, { first, last }: Period) {
  const versions = await db
    .selectFrom('scoring_models')
    .select(['version', 'created_at', 'reason'])
    .where(sql<boolean>`created_at between ${calendar.startOf(first)} and ${calendar.endOf(last)}`)
    .where('version', '>', 1)
    .orderBy('version')
    .execute();
  return versions.map(({ version, created_at, reason }) => ({
    version,
    day: calendar.dayOf(created_at),
    reason,
  }));
}

/** The trend of the hotels that `db` holds. */
export async function readTrends(services: TrendNeeds, request: QueryOf<typeof getTrends>): Promise<Trends> {
  const { db, clock, calendar } = services;
  const range = rangeOf(request, calendar.dayOf(clock.now()));
  const properties = await db.selectFrom('properties').select(['id', 'tags']).execute();
  const sets = request.by ? splitByTag(properties, request.by) : [];
  const [days, backlog, wholeFrom, { target }, weight_changes] = await Promise.all([
    daysOf(services, range),
    readBacklog(services, range.last),
    readWholeFrom(db),
    readTrendSettings(db),
    readWeightMarks(services, range),
  ]);

  const hotels = new HotelSet(properties.map(({ id }) => id));
  const steady = scoredThroughout(days);
  const series = sets.map(({ value, hotels: members }) => ({ value, ...lineOf(days, members, steady) }));
  const work = workOf(days, { range, step: request.step ?? defaultStepOf(range), hotels, wholeFrom });
  return {
    from: range.first,
    to: range.last,
    group: lineOf(days, hotels, steady),
    series: series.filter(({ points }) => points.some(({ counted }) => counted > 0)),
    target,
    weight_changes,
    caps: capMarksOf(days, hotels),
    work: { ...work, backlog: work.total && backlog },
  };
}
