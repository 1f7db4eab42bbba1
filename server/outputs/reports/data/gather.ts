import type { Explanation } from '#contract/calls/explanations.ts';
import type { Property } from '#contract/calls/properties.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import { COUNTED, countedAtEndOf, countUnscored, type CountedHotel } from '#server/engine/records/census.ts';
import type { Needs } from '#server/engine/services.ts';
import { explainDays } from '#server/features/explanations/explain-days.ts';
import { explainMean } from '#server/features/explanations/explain-mean.ts';
import { readTwoDays } from '#server/features/explanations/stored-days.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { periodOf, previous, type Period } from '#server/platform/time/periods.ts';
import { readBestFixes, type PresentFixes } from './best-fixes.ts';
import { readDays, type ScoredDay } from './days.ts';
import { readMonthLedger, type MonthLedger } from './ledger.ts';
import { readQuestLines, type QuestLine } from './quests.ts';
import { readRanking, type Ranking } from './ranking.ts';
import { snapshotOf } from './snapshot.ts';
import { summariseSources, type SourceSummary } from './sources.ts';
import { readStaleStretches, type StaleStretch } from './stale-stretches.ts';
import { bestFixesOf, type StoredFix } from './stored-fixes.ts';

interface Month {
  year: number;
  /** From 1 to 12. */
  month: number;
}

export interface ReportScope extends Month {
  /** Null for the group: the hotels that counted on each day. */
  hotelId: number | null;
  /** Whether the reader's rights or tags leave only some of the group's hotels. */
  isLimited?: boolean;
  /** The tags that narrow the group's report. Its ranks are among the hotels that have them. */
  tags?: string[];
}

/** Everything that a report says. Drawing it needs no database. */
export interface Report {
  month: Month;
  period: Period;
  madeAt: Date;
  today: Day;
  hotel: Property | null;
  isLimited: boolean;
  tags: string[];
  /** Only for the group: the hotels that counted on the month's last day. */
  counted: CountedHotel[];
  /** Oldest first. */
  days: ScoredDay[];
  daysOfMonthBefore: ScoredDay[];
  ranking: Ranking;
  /** As they stood on the last of `days`. */
  sources: SourceSummary[];
  /** Explains the last of `days`, compared with the last day before the month. */
  explanation: Explanation;
  /** From the fix list, which knows only today: so only for the running month of a hotel that is not sold. */
  presentFixes: PresentFixes | null;
  /** As they stood on the last of `days`. */
  storedFixes: StoredFix[];
  ledger: MonthLedger;
  quests: QuestLine[];
  staleStretches: StaleStretch[];
}

export async function gatherReport(
  services: Needs<'db' | 'cache' | 'clock' | 'calendar' | 'connectors'>,
  scope: ReportScope,
): Promise<Report> {
  const { db, clock, calendar } = services;
  const { hotelId, isLimited = false, tags = [] } = scope;
  const hotel = hotelId === null ? null : await readProperty(db, hotelId);
  const records = hotel ? isAnyOf('record.property_id', [hotel.pid]) : COUNTED;

  const month = { year: scope.year, month: scope.month };
  const period = periodOf(month);
  const madeAt = clock.now();
  const today = calendar.dayOf(madeAt);
  const overMonth = { from: addDays(period.first, -1), to: period.last };
  const [counted, days, daysOfMonthBefore, ranking, staleStretches, ledger, { earlier, later }] =
    await Promise.all([
      hotel ? [] : countedAtEndOf(db, period),
      readDays(db, scope, month),
      readDays(db, scope, previous(month)),
      readRanking(services, scope),
      readStaleStretches(db, records, period),
      readMonthLedger(services, hotelId, period),
      readTwoDays(db, records, overMonth),
    ]);
  const hotelIds = hotel ? [hotel.pid] : counted.map(({ id }) => id);
  const unscored = later[0] ? await countUnscored(db, later[0].day) : 0;
  const snapshot = days.length > 0 ? snapshotOf(later) : null;
  const explanation =
    hotel && later[0]
      ? explainDays(earlier[0], later[0], 'overall', calendar)
      : explainMean({ earlier, later, unscored }, 'overall', calendar);
  const hasFixList = hotel && hotel.status !== 'sold' && snapshot && today <= period.last;

  return {
    month,
    period,
    madeAt,
    today,
    hotel,
    isLimited,
    tags,
    counted,
    days,
    daysOfMonthBefore,
    ranking,
    sources: snapshot ? summariseSources(snapshot, calendar) : [],
    explanation,
    presentFixes: hasFixList ? await readBestFixes(services, hotel.pid) : null,
    storedFixes: snapshot ? bestFixesOf(later) : [],
    ledger,
    quests: snapshot ? await readQuestLines({ db, calendar }, hotelIds, period, snapshot) : [],
    staleStretches,
  };
}
