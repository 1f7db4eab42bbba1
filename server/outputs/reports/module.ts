import { downloadReport } from '#contract/calls/reports.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { renderReport } from './render-report.ts';

export default defineModule({
  features: ['all-reports'],
  routes: (services) => [
    route(downloadReport, async ({ db, caller, tags, body, audit }) => {
      const { year, month, language = caller.language } = body;
      const hotel = body.propertyPid ? await readProperty(db, body.propertyPid) : undefined;
      const group = { tags, isLimited: caller.hotels !== 'all' };
      const scope = hotel ? { hotelId: hotel.pid } : { hotelId: null, ...group };
      const report = await renderReport({ ...services, db }, { ...scope, year, month, language });
      await audit.recordAlone({
        kind: 'export',
        action: 'report-downloaded',
        hotels: hotel ? [hotel.pid] : caller.hotels,
        after: { name: hotel?.name, tags: tags.join(', ') || undefined, year, month },
      });
      return report;
    }),
  ],
});
