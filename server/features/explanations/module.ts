import {
  getGroupExplanation,
  getHotelExplanation,
  listExplainedHotels,
} from '#contract/calls/explanations.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { explainGroup, explainHotel, explainLine } from './explain.ts';

export default defineModule({
  features: ['explanations'],
  routes: (services) => [
    route(getGroupExplanation, ({ db, caller, query }) =>
      explainGroup({ ...services, db }, caller.hotels, query),
    ),
    route(listExplainedHotels, async ({ db, query }) => ({
      hotels: await explainLine({ ...services, db }, query),
    })),
    route(getHotelExplanation, ({ db, params, query }) =>
      explainHotel({ ...services, db }, params.pid, query),
    ),
  ],
});
