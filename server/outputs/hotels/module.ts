import { getHeatMap, listHotels } from '#contract/calls/hotels.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { limitOf } from '#server/features/leaderboard/settings.ts';
import { readHeatMap } from './heat-map.ts';
import { readTable } from './table.ts';

export default defineModule({
  features: ['hotels'],
  routes: (services) => [
    route(listHotels, async ({ db, query, untagged }) =>
      readTable({ ...services, db }, query, await limitOf(services, untagged.caller)),
    ),
    route(getHeatMap, ({ db, query }) => readHeatMap({ ...services, db }, query)),
  ],
});
