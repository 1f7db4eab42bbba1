import { downloadReport } from '#contract/calls/reports.ts';
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { renderReport } from './render-report.ts';

export default defineModule({
  routes: (services) => [
    route(downloadReport, ({ caller, body: { year, month, propertyPid, language = caller.language } }) =>
      renderReport(services, { viewer: caller, hotelId: propertyPid || null, year, month, language }),
    ),
  ],
});
