import { listMedals } from '#contract/calls/leaderboard.ts';
import { switchLeagues } from '#contract/calls/leagues.ts';
import { narrowByTags } from '#server/api/access/tags.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { hasLeagues } from '#server/features/leagues/members.ts';
import { periodOf } from '#server/platform/time/periods.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { awardDueMedals } from './award.ts';
import { readAwards } from './queries.ts';

export default defineModule({
  features: ['medals'],
  // Missed days are written in order, so a week's records are complete once a later day is being written.
  scoring: { afterRecords: ({ trx, day }) => awardDueMedals(trx, day) },
  routes: ({ scores, calendar }) => [
    route(listMedals, async ({ db, query }) => ({
      medals: await readAwards(db, periodOf(query), await narrowByTags(db, 'all', query.tag ?? [])),
    })),

    route(switchLeagues, ({ body, audit }) =>
      scores.change(async ({ trx, now }) => {
        // A week that is already over is judged as it was played.
        await awardDueMedals(trx, calendar.dayOf(now));
        const before = { by_size: await hasLeagues(trx) };
        await trx.updateTable('installation').set({ has_leagues: body.by_size }).execute();
        const subject = translator('en')('leagues.switch');
        await audit.record(trx, { action: 'leagues-switched', subject, before, after: body });
        return body;
      }),
    ),
  ],
});
