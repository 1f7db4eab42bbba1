import { forecastFixes, listFindings, listFixes } from '#contract/calls/fixes.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readFindings } from './findings.ts';
import { readFixList } from './fix-list.ts';
import { readForecast } from './forecast.ts';

export default defineModule({
  features: ['fixes'],
  routes: (services) => [
    route(listFixes, ({ params }) => readFixList(services, params.pid)),
    route(listFindings, async ({ params, query }) => ({
      findings: await readFindings(services, params.pid, query),
    })),
    route(forecastFixes, ({ params, body }) => readForecast(services, params.pid, body.ids)),
  ],
});
