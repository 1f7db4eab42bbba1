import { getGroupExplanation, getHotelExplanation } from '#contract/calls/explanations.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { explainGroup, explainHotel } from './explain.ts';

export default defineModule({
  features: ['explanations'],
  routes: (services) => [
    route(getGroupExplanation, ({ caller, query }) => explainGroup(services, caller, query)),
    route(getHotelExplanation, ({ params, query }) => explainHotel(services, params.pid, query)),
  ],
});
