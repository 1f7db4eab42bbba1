import { getLeaderboard, listTopOfWeek } from '#contract/calls/leaderboard.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { leaderboardOf, topOfWeek } from './rankings.ts';

export default defineModule({
  features: ['leaderboard-sizes'],
  routes: (services) => [
    route(getLeaderboard, async ({ query: { year, month, size, tag } }) => {
      const when = year === undefined ? undefined : { year, month };
      return { leaderboard: await leaderboardOf(services, { when, tags: tag, size }) };
    }),
    route(listTopOfWeek, async ({ query: { tag } }) => ({
      top7days: await topOfWeek(services, tag),
    })),
  ],
});
