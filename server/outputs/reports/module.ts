import { downloadReport } from '#contract/calls/reports.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { renderReport } from './render-report.ts';

export default defineModule({
  features: ['all-reports'],
  routes: (services) => [
    route(
      downloadReport,
      ({ caller, body: { year, month, propertyPid, language = caller.language } }) =>
        renderReport(services, { viewer: caller, hotelId: propertyPid || null, year, month, language }),
      {
        action: 'report-downloaded',
        kind: 'export',
        result: async (_file, { body: { year, month, propertyPid } }) => ({
          ...(propertyPid && { name: (await readProperty(services.db, propertyPid)).name }),
          year,
          month,
        }),
      },
    ),
  ],
});
