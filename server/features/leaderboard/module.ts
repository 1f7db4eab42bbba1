import {
  getLeaderboard,
  getLeaderboardSettings,
  listTopOfWeek,
  updateLeaderboardSettings,
} from '#contract/calls/leaderboard.ts';
import { listLeagues } from '#contract/calls/leagues.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { leaguesOf } from '#server/features/leagues/leagues.ts';
import { hasLeagues } from '#server/features/leagues/members.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { shortened, shownHotels } from './leaders.ts';
import { leaderboardInLeagues, topOfWeek } from './rankings.ts';
import { limitOf, readLeaderboardSettings, saveLeaderboardSettings } from './settings.ts';

export default defineModule({
  features: ['leaderboard-sizes', 'leaders-only', 'leagues'],
  routes: (services) => [
    route(getLeaderboard, async ({ caller, query: { year, month, size, tag } }) => {
      const when = year === undefined ? undefined : { year, month };
      const leaderboard = await leaderboardInLeagues(services, { when, tags: tag, size });
      const own = await limitOf(services, caller);
      if (!own) return { leaderboard };
      return shortened(leaderboard, shownHotels(await leaderboardInLeagues(services, { when }), own));
    }),

    route(listTopOfWeek, async ({ caller, query: { tag } }) => ({
      top7days: await topOfWeek(services, { tags: tag, isLimited: !!(await limitOf(services, caller)) }),
    })),

    route(listLeagues, async ({ db, caller, query: { year, month } }) => {
      const when = year === undefined ? undefined : { year, month };
      const own = await limitOf(services, caller);
      const shown = own && shownHotels(await leaderboardInLeagues(services, { when }), own);
      const leagues = await leaguesOf(services, when);
      for (const league of leagues)
        league.most_improved = league.most_improved.filter(({ pid }) => shown?.has(pid) ?? true);
      return { by_size: await hasLeagues(db), leagues };
    }),

    route(getLeaderboardSettings, ({ db }) => readLeaderboardSettings(db)),
    route(updateLeaderboardSettings, ({ db, body, audit }) =>
      db.transaction().execute(async (trx) => {
        await advisoryLock(trx, 'leaderboard settings');
        const before = await readLeaderboardSettings(trx);
        await saveLeaderboardSettings(trx, body);
        const subject = translator('en')('leadersOnly.switch');
        await audit.record(trx, { action: 'leaders-only-switched', subject, before, after: body });
        return body;
      }),
    ),
  ],
});
