import { getHeatMap, listHotels } from '#contract/calls/hotels.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readHeatMap } from './heat-map.ts';
import { readTable } from './table.ts';

export default defineModule({
  features: ['hotels'],
  routes: (services) => [
    route(listHotels, ({ db, query }) => readTable({ ...services, db }, query)),
    route(getHeatMap, ({ db, query }) => readHeatMap({ ...services, db }, query)),
  ],
});
