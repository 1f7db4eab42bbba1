import { getLeaderboard, listTopOfWeek } from '#contract/calls/leaderboard.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { leaderboardOf, topOfWeek } from './rankings.ts';

export default defineModule({
  features: ['leaderboard-sizes'],
  routes: (services) => [
    route(getLeaderboard, async ({ query: { year, month, size } }) => ({
      leaderboard: await leaderboardOf(services, year === undefined ? undefined : { year, month }, size),
    })),
    route(listTopOfWeek, async () => ({ top7days: await topOfWeek(services) })),
  ],
});
