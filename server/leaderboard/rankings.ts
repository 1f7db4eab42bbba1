import { sql } from 'kysely';
import type { HotelSize, LeaderboardRow, TopEntry } from '#contract/calls/leaderboard.ts';
import type { Database } from '#server/database/database.ts';
import type { Needs } from '#server/services.ts';
import { addDays, type Day } from '#server/time/calendar.ts';
import { createMemo, sharedRead, type Memo } from './memo.ts';
import { readTotals, type Totals, type TotalsReader } from './period-scores.ts';
import { monthOf, type YearOrMonth } from './periods.ts';
import { readLeaderboard, readTopOfWeek } from './ranking.ts';

interface RecordsState {
  first: Day | null;
  last: Day | null;
  /** Changes whenever any server rewrites the newest records, judges a week or changes a hotel. */
  writers: string;
}

/** `xmin` is the transaction that wrote a row, so it tells two writes apart even when the clock does not. */
async function readState(db: Database): Promise<RecordsState> {
  return db
    .selectNoFrom([
      sql<Day | null>`(select min(day) from daily_records)`.as('first'),
      sql<Day | null>`(select max(day) from daily_records)`.as('last'),
      sql<string>`concat_ws(' ',
        (select xmin from daily_records order by day desc limit 1),
        (select max(sunday) from judged_weeks),
        (select sum(xmin::text::bigint) from properties)
      )`.as('writers'),
    ])
    .executeTakeFirstOrThrow();
}

/** Days before the newest never change, so their sums outlive each rewrite of it. */
function totalsAround(db: Database, newest: Day | null, settled: Memo<Totals[]>): TotalsReader {
  return async ({ first, last }) => {
    if (newest === null || first > newest) return [];
    const lastSettled = last < newest ? last : addDays(newest, -1);
    const past = await settled(`${first} ${lastSettled}`, () => readTotals(db, { first, last: lastSettled }));
    return last < newest ? past : [...past, ...(await readTotals(db, { first: newest, last }))];
  };
}

export interface Rankings {
  /** Names the data that these rankings come from. What else derives from it may be remembered under it. */
  version: string;
  /** By default, of the current month and of every size. */
  leaderboard(when?: YearOrMonth, size?: HotelSize): Promise<LeaderboardRow[]>;
  topOfWeek(): Promise<TopEntry[]>;
}

/** Rankings are the same for everyone and costly to add up, so each is computed once for a state of the data. */
export function rememberRankings({ db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>) {
  const currentState = sharedRead(() => readState(db));
  const settled = createMemo<Totals[]>();
  const leaderboards = createMemo<LeaderboardRow[]>();
  const tops = createMemo<TopEntry[]>();

  return async (): Promise<Rankings> => {
    const today = calendar.dayOf(clock.now());
    const { first, last, writers } = await currentState();
    const version = `${today} ${first} ${last} ${writers}`;
    const totalsOf = totalsAround(db, last, settled(`${first} ${last}`));
    return {
      version,
      leaderboard: (when = monthOf(today), size) =>
        leaderboards(version)(`${when.year} ${when.month} ${size}`, () =>
          readLeaderboard(db, when, totalsOf, size),
        ),
      topOfWeek: () => tops(version)(today, () => readTopOfWeek(db, today)),
    };
  };
}
