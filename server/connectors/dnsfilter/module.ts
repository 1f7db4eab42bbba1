import { listDnsRequests, listDnsThreats, listFilteredCategories } from '#contract/calls/dnsfilter.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { dnsFilter } from './connector.ts';
import { readCategories, readRequests, readThreats } from './lists.ts';

export default defineModule({
  connector: dnsFilter,
  features: ['dnsfilter-details'],
  routes: (services) => [
    route(listDnsRequests, ({ db, query }) => readRequests({ ...services, db }, query)),
    route(listDnsThreats, ({ db, query }) => readThreats({ ...services, db }, query)),
    route(listFilteredCategories, ({ db, query }) => readCategories(db, query)),
  ],
});
