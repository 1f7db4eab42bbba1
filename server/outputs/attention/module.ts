import { countAttention, getAttention } from '#contract/calls/attention.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readAttention } from './lists.ts';
import { countEntries } from './queries.ts';

export default defineModule({
  features: ['attention'],
  routes: (services) => [
    route(getAttention, ({ caller }) => readAttention(services, caller)),
    route(countAttention, async ({ caller }) => ({ count: await countEntries(services, caller) })),
  ],
});
