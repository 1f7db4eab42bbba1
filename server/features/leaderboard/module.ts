import { getLeaderboard, listTopOfWeek, type LeaderboardRow } from '#contract/calls/leaderboard.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { isDivided, type Member } from '#server/features/leagues/draw.ts';
import { membersOf } from '#server/features/leagues/leagues.ts';
import { leaderboardOf, topOfWeek } from './rankings.ts';

function withLeagues(rows: LeaderboardRow[], members: Member[]): LeaderboardRow[] {
  if (!isDivided(members)) return rows;
  const leagueOf = new Map<number | undefined, number>(
    members.map(({ hotelId, league }) => [hotelId, league]),
  );
  return rows.map((row) => ({ ...row, league: leagueOf.get(row.pid) }));
}

export default defineModule({
  features: ['leaderboard-sizes'],
  routes: (services) => [
    route(getLeaderboard, async ({ query: { year, month, size, tag } }) => {
      const when = year === undefined ? undefined : { year, month };
      const rows = await leaderboardOf(services, { when, tags: tag, size });
      const isYear = year !== undefined && month === undefined;
      return { leaderboard: isYear ? rows : withLeagues(rows, await membersOf(services, when)) };
    }),
    route(listTopOfWeek, async ({ query: { tag } }) => ({
      top7days: await topOfWeek(services, tag),
    })),
  ],
});
