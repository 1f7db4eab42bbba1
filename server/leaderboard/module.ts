import { getLeaderboard, listTopOfWeek } from '#contract/calls/leaderboard.ts';
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { rememberRankings } from './rankings.ts';

export default defineModule({
  routes(services) {
    const currentRankings = rememberRankings(services);
    return [
      route(getLeaderboard, async ({ query: { year, month } }) => {
        const rankings = await currentRankings();
        return { leaderboard: await rankings.leaderboard(year === undefined ? undefined : { year, month }) };
      }),
      route(listTopOfWeek, async () => ({ top7days: await (await currentRankings()).topOfWeek() })),
    ];
  },
});
