import { getEvidence } from '#contract/calls/evidence.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { askedHotels, askedPeriod } from './asked.ts';
import { gatherEvidence } from './gather.ts';

export default defineModule({
  features: ['evidence'],
  routes: (services) => [
    route(getEvidence, async (incoming) => {
      const period = askedPeriod(incoming.query, services.calendar.dayOf(services.clock.now()));
      return gatherEvidence({ ...services, db: incoming.db }, await askedHotels(incoming), period);
    }),
  ],
});
