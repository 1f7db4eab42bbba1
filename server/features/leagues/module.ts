import { listLeagues } from '#contract/calls/leagues.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { leaguesOf } from './leagues.ts';
import { hasLeagues } from './members.ts';

export default defineModule({
  features: ['leagues'],
  routes: (services) => [
    route(listLeagues, async ({ db, query: { year, month } }) => ({
      by_size: await hasLeagues(db),
      leagues: await leaguesOf(services, year === undefined ? undefined : { year, month }),
    })),
  ],
});
