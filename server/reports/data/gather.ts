import type { Property } from '#contract/calls/properties.ts';
import { requireHotel, withinRights, type Caller } from '#server/access/caller.ts';
import type { Database } from '#server/database/database.ts';
import { periodOf, previous, type Period } from '#server/leaderboard/periods.ts';
import { readProperty } from '#server/properties/queries.ts';
import type { Needs } from '#server/services.ts';
import type { Day } from '#server/time/calendar.ts';
import { readDays, type ScoredDay } from './days.ts';
import { readQuestLines, type QuestLine } from './quests.ts';
import { readRanking, type Ranking } from './ranking.ts';
import { readSnapshot } from './snapshot.ts';
import { summariseSources, type SourceSummary } from './sources.ts';
import { readStaleSpells, type StaleSpell } from './stale-spells.ts';

export interface Month {
  year: number;
  /** From 1 to 12. */
  month: number;
}

export interface ReportScope extends Month {
  viewer: Pick<Caller, 'hotels'>;
  /** Null for the group: the viewer's visible hotels. */
  hotelId: number | null;
}

/** Everything that a report says. Drawing it needs no database. */
export interface Report {
  month: Month;
  period: Period;
  madeAt: Date;
  today: Day;
  hotel: Property | null;
  /** Oldest first. */
  days: ScoredDay[];
  daysOfMonthBefore: ScoredDay[];
  ranking: Ranking;
  /** As they stood on the last of `days`. */
  sources: SourceSummary[];
  quests: QuestLine[];
  staleSpells: StaleSpell[];
}

async function visibleHotelIds(db: Database, viewer: ReportScope['viewer']) {
  const rows = await db
    .selectFrom('properties')
    .select('id')
    .where('is_visible', '=', true)
    .where(withinRights(viewer, 'id'))
    .execute();
  return rows.map(({ id }) => id);
}

export async function gatherReport(
  { db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>,
  scope: ReportScope,
): Promise<Report> {
  const { viewer, hotelId } = scope;
  if (hotelId !== null) requireHotel(viewer, hotelId);
  const hotel = hotelId === null ? null : await readProperty(db, hotelId);
  const hotelIds = hotel ? [hotel.pid] : await visibleHotelIds(db, viewer);

  const month = { year: scope.year, month: scope.month };
  const period = periodOf(month);
  const madeAt = clock.now();
  const [days, daysOfMonthBefore, ranking, staleSpells] = await Promise.all([
    readDays(db, scope, month),
    readDays(db, scope, previous(month)),
    readRanking(db, hotelIds, month),
    readStaleSpells(db, hotelIds, period),
  ]);
  const snapshot = await readSnapshot(db, hotelIds, days.at(-1)?.day ?? period.last);

  return {
    month,
    period,
    madeAt,
    today: calendar.dayOf(madeAt),
    hotel,
    days,
    daysOfMonthBefore,
    ranking,
    sources: snapshot ? summariseSources(snapshot, calendar) : [],
    quests: snapshot ? await readQuestLines({ db, calendar }, hotelIds, period, snapshot) : [],
    staleSpells,
  };
}
