import { listMedals } from '#contract/calls/leaderboard.ts';
import { narrowByTags } from '#server/api/access/tags.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { periodOf } from '#server/platform/time/periods.ts';
import { awardDueMedals } from './award.ts';
import { readAwards } from './queries.ts';

export default defineModule({
  features: ['medals'],
  // Missed days are written in order, so a week's records are complete once a later day is being written.
  scoring: { afterRecords: ({ trx, day }) => awardDueMedals(trx, day) },
  routes: () => [
    route(listMedals, async ({ db, query }) => ({
      medals: await readAwards(db, periodOf(query), await narrowByTags(db, 'all', query.tag ?? [])),
    })),
  ],
});
