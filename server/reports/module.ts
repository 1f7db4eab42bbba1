import { downloadReport } from '#contract/calls/reports.ts';
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { readProperty } from '#server/properties/queries.ts';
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
