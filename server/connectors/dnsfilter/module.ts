import { listDnsRequests, listDnsThreats, listFilteredCategories } from '#contract/calls/dnsfilter.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { dnsFilter } from './connector.ts';
import { readCategories, readRequests, readThreats } from './lists.ts';

export default defineModule({
  connector: dnsFilter,
  features: ['dnsfilter-details'],
  routes: (services) => [
    route(listDnsRequests, ({ query }) => readRequests(services, query)),
    route(listDnsThreats, ({ query }) => readThreats(services, query)),
    route(listFilteredCategories, ({ query }) => readCategories(services.db, query)),
  ],
});
