import type { YearOrQuarter } from '#contract/calls/board-report.ts';
import type { Trends } from '#contract/calls/trends.ts';
import { readWholeFrom } from '#server/engine/findings/settings.ts';
import { COUNTED } from '#server/engine/records/census.ts';
import type { Needs } from '#server/engine/services.ts';
import { explainMean } from '#server/features/explanations/explain-mean.ts';
import { readStoredDays, type StoredDay } from '#server/features/explanations/stored-days.ts';
import { viewpointOn } from '#server/outputs/reports/data/ledger.ts';
import { bestFixesOf, type StoredFix } from '#server/outputs/reports/data/stored-fixes.ts';
import { readTrends } from '#server/outputs/trends/read-trends.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { exposuresOf, type Exposures } from './exposures.ts';
import { readHotels, type BoardHotel } from './hotels.ts';
import { changeBetween, movementOf, type Movement } from './movement.ts';
import { defaultTagName, regionsOf, type Region } from './regions.ts';
import { spanOf, type Span } from './span.ts';
import { standingOf, type Standing } from './standing.ts';
import { countTasksDone, type TasksDone } from './tasks.ts';

export interface BoardScope extends YearOrQuarter {
  /** The tags that narrow the hotels. */
  tags: string[];
  /** Whether the reader's rights leave only some of the group's hotels. */
  isLimited: boolean;
  by?: string;
}

export interface RankedHotel extends BoardHotel {
  /** Since the day of the group's first score. */
  change: number | null;
}

/** Everything that a board report says. Drawing it needs no database. */
export interface BoardReport extends Pick<BoardScope, 'tags' | 'isLimited' | 'by'> {
  span: Span;
  madeAt: Date;
  today: Day;
  trends: Trends;
  standing: Standing;
  /** Null unless there is a score at the end and an earlier one. */
  movement: Movement | null;
  regions: Region[];
  /** Those that counted at the end: the best first, and last those with no score. */
  hotels: RankedHotel[];
  bestFixes: StoredFix[];
  exposures: Exposures;
  /** Whether the findings at the end are known. */
  hasLedger: boolean;
  tasks: TasksDone;
}

function movementBetween(
  days: Record<'earlier' | 'later', StoredDay[]>,
  calendar: Calendar,
): Movement | null {
  const { from, changes, score } = explainMean({ ...days, unscored: 0 }, 'overall', calendar);
  return from && score !== null ? movementOf(from.score, changes, score) : null;
}

function ranked(hotels: BoardHotel[], earlier: StoredDay[]): RankedHotel[] {
  const startOf = new Map(earlier.map(({ hotelId, overall }) => [hotelId, overall]));
  return hotels
    .map((hotel) => ({ ...hotel, change: changeBetween(startOf.get(hotel.id) ?? null, hotel.score) }))
    .toSorted((one, other) => (other.score ?? -1) - (one.score ?? -1));
}

/** Of the hotels that `db` is confined to. */
export async function gatherBoardReport(
  services: Needs<'db' | 'cache' | 'clock' | 'calendar'>,
  scope: BoardScope,
): Promise<BoardReport> {
  const { db, clock, calendar } = services;
  const madeAt = clock.now();
  const today = calendar.dayOf(madeAt);
  const span = spanOf(scope, today);
  const hasLedger = (await readWholeFrom(db)) <= span.last;
  const hotels = await readHotels(services, viewpointOn(span.last, today, calendar), hasLedger);
  const counted = hotels.filter(({ isCounted }) => isCounted);

  const by = scope.by ?? defaultTagName(hotels);
  const [trends, tasks] = await Promise.all([
    readTrends(services, { from: span.first, to: span.last, by }),
    countTasksDone(services, span),
  ]);
  const standing = standingOf(trends.group, counted);
  const days = await readStoredDays(db, COUNTED, standing.start?.day ?? null, span.last);

  return {
    tags: scope.tags,
    isLimited: scope.isLimited,
    by,
    span,
    madeAt,
    today,
    trends,
    standing,
    movement: movementBetween(days, calendar),
    regions: by ? regionsOf(trends.series, counted, by) : [],
    hotels: ranked(counted, days.earlier),
    bestFixes: bestFixesOf(days.later),
    exposures: exposuresOf(hotels),
    hasLedger,
    tasks,
  };
}
