import { LEADERS, type LeaderboardRow } from '#contract/calls/leaderboard.ts';
import { groupBy } from '#contract/group-by.ts';

const byLeague = (rows: LeaderboardRow[]) => groupBy(rows, ({ league }) => league);

/**
 * The ids of the caller's `own` hotels, and of the first few of the group and of each league. `whole` must not be
 * narrowed: nearly every hotel leads some tag or size, so those would give the ranking away piece by piece.
 */
export function shownHotels(whole: LeaderboardRow[], own: number[]): Set<number | undefined> {
  const leagues = byLeague(whole.filter(({ league }) => league !== undefined)).values();
  const leaders = [whole, ...leagues].flatMap((rows) => rows.slice(0, LEADERS));
  return new Set([...own, ...leaders.map(({ pid }) => pid)]);
}

/** The rows of the `shown` hotels, with the places that could otherwise only be counted from the others. */
export function shortened(rows: LeaderboardRow[], shown: Set<number | undefined>) {
  const leagues = byLeague(rows);
  function withLeaguePlace(row: LeaderboardRow): LeaderboardRow {
    const rivals = row.league === undefined ? undefined : leagues.get(row.league);
    return rivals ? { ...row, league_place: { rank: rivals.indexOf(row) + 1, out_of: rivals.length } } : row;
  }
  return { leaderboard: rows.filter(({ pid }) => shown.has(pid)).map(withLeaguePlace), out_of: rows.length };
}
