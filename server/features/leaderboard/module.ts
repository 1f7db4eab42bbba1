import { getLeaderboard, listTopOfWeek } from '#contract/calls/leaderboard.ts';
import { MIB } from '#contract/sizes.ts';
import { serializerOf } from '#server/api/http/answers.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { createMemo } from './memo.ts';
import { rememberRankings } from './rankings.ts';

const MOST_REMEMBERED_BYTES = 4 * MIB;

export default defineModule({
  features: ['leaderboard-sizes'],
  routes(services) {
    const currentRankings = rememberRankings(services);
    const answers = createMemo<Buffer>(MOST_REMEMBERED_BYTES);
    const serialize = serializerOf(getLeaderboard);
    return [
      route(getLeaderboard, async ({ query: { year, month, size } }) => {
        const rankings = await currentRankings();
        const when = year === undefined ? undefined : { year, month };
        return answers(rankings.version)(`${year} ${month} ${size}`, async () =>
          serialize({ leaderboard: await rankings.leaderboard(when, size) }),
        );
      }),
      route(listTopOfWeek, async () => ({ top7days: await (await currentRankings()).topOfWeek() })),
    ];
  },
});
