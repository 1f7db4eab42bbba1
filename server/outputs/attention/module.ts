import { countAttention, getAttention } from '#contract/calls/attention.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readAttention } from './lists.ts';
import { countEntries } from './queries.ts';

export default defineModule({
  features: ['attention'],
  routes: (services) => [
    route(getAttention, ({ db, caller }) => readAttention({ ...services, db }, caller)),
    route(countAttention, async ({ db, caller }) => ({
      count: await countEntries({ ...services, db }, caller),
    })),
  ],
});
