import { getEvidence } from '#contract/calls/evidence.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { askedPeriod } from './asked.ts';
import { gatherEvidence } from './gather.ts';
import { packRoutes } from './pack/routes.ts';

export default defineModule({
  features: ['evidence'],
  routes: (services) => [
    route(getEvidence, ({ db, query }) => {
      const period = askedPeriod(query, services.calendar.dayOf(services.clock.now()));
      return gatherEvidence({ ...services, db }, period);
    }),
    ...packRoutes(services),
  ],
});
