import { downloadReport } from '#contract/calls/reports.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { renderReport } from './render-report.ts';

export default defineModule({
  features: ['all-reports'],
  routes: (services) => [
    route(downloadReport, async ({ db, caller, body, audit }) => {
      const { year, month, language = caller.language } = body;
      const hotel = body.propertyPid ? await readProperty(db, body.propertyPid) : undefined;
      const report = await renderReport(
        { ...services, db },
        { hotelId: hotel?.pid ?? null, year, month, language },
      );
      await audit.recordAlone({
        kind: 'export',
        action: 'report-downloaded',
        hotels: hotel ? [hotel.pid] : caller.hotels,
        after: { name: hotel?.name, year, month },
      });
      return report;
    }),
  ],
});
