import { getLeaderboard, listTopOfWeek } from '#contract/calls/leaderboard.ts';
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { rememberRankings } from './rankings.ts';

export default defineModule({
  features: ['leaderboard-sizes'],
  routes(services) {
    const currentRankings = rememberRankings(services);
    return [
      route(getLeaderboard, async ({ query: { year, month, size } }) => {
        const rankings = await currentRankings();
        const when = year === undefined ? undefined : { year, month };
        return { leaderboard: await rankings.leaderboard(when, size) };
      }),
      route(listTopOfWeek, async () => ({ top7days: await (await currentRankings()).topOfWeek() })),
    ];
  },
});
