import { LEADERS, type HotelSize, type LeaderboardRow, type TopEntry } from '#contract/calls/leaderboard.ts';
import { sumDays, type Totals, type TotalsReader } from '#server/engine/records/totals.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { prepared } from '#server/platform/database/prepared.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { monthOf, type YearOrMonth } from '#server/platform/time/periods.ts';
import { createMemo, sharedRead, type Memo } from './memo.ts';
import { readLeaderboard, readTopOfWeek } from './ranking.ts';

const MOST_REMEMBERED_ROWS = 20_000;

interface RecordsState {
  first: Day | null;
  last: Day | null;
  /** Changes whenever any server rewrites the newest records, judges a week or changes a hotel. */
  writers: string;
}

/** `xmin` is the transaction that wrote a row, so it tells two writes apart even when the clock does not. */
const readState = prepared<RecordsState>(`
  select (select min(day) from daily_records) as first, (select max(day) from daily_records) as last, concat_ws(' ',
    (select xmin from daily_records order by day desc limit 1),
    (select max(sunday) from judged_weeks),
    (select xmin from installation)
  ) as writers`);

/** Days before the newest never change, so their sums outlive each rewrite of it. */
function totalsAround(db: Database, newest: Day | null, settled: Memo<Totals[]>): TotalsReader {
  return async ({ first, last }) => {
    if (newest === null || first > newest) return [];
    const lastSettled = last < newest ? last : addDays(newest, -1);
    const past = await settled(`${first} ${lastSettled}`, () => sumDays(db, { first, last: lastSettled }));
    return last < newest ? past : [...past, ...(await sumDays(db, { first: newest, last }))];
  };
}

export interface Rankings {
  /** Names the data that these rankings come from. What else derives from it may be remembered under it. */
  version: string;
  /** By default, of the current month and of every size. */
  leaderboard(when?: YearOrMonth, size?: HotelSize): Promise<LeaderboardRow[]>;
  /** The first few of this month. */
  leaders(): Promise<LeaderboardRow[]>;
  topOfWeek(): Promise<TopEntry[]>;
}

/** Rankings are the same for everyone and costly to add up, so each is computed once for a state of the data. */
export function rememberRankings({ db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>) {
  const currentState = sharedRead(() => readState(db));
  const settled = createMemo<Totals[]>(MOST_REMEMBERED_ROWS);
  const leaders = createMemo<LeaderboardRow[]>(MOST_REMEMBERED_ROWS);
  const tops = createMemo<TopEntry[]>(MOST_REMEMBERED_ROWS);

  return async (): Promise<Rankings> => {
    const today = calendar.dayOf(clock.now());
    const { first, last = null, writers } = (await currentState()) ?? {};
    const version = `${today} ${first} ${last} ${writers}`;
    const readDays = totalsAround(db, last, settled(`${first} ${last}`));
    const leaderboard: Rankings['leaderboard'] = (when = monthOf(today), size) =>
      readLeaderboard(db, when, readDays, size);
    return {
      version,
      leaderboard,
      leaders: () => leaders(version)(today, async () => (await leaderboard()).slice(0, LEADERS)),
      topOfWeek: () => tops(version)(today, () => readTopOfWeek(db, today)),
    };
  };
}
