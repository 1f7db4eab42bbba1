import { boardReportFileName, downloadBoardReport } from '#contract/calls/board-report.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import { gatherBoardReport } from './data/gather.ts';

export default defineModule({
  features: ['board-report'],
  routes: (services) => [
    route(downloadBoardReport, async ({ db, caller, untagged, tags, body, audit }) => {
      const { year, quarter, by, language = caller.language } = body;
      const isLimited = untagged.caller.hotels !== 'all';
      const report = await gatherBoardReport({ ...services, db }, { year, quarter, by, tags, isLimited });
      // The fonts and pdfkit are loaded with the first report, so that they do not slow the server's start.
      const { drawBoardReport } = await import('./draw-board-report.ts');
      const bytes = await drawBoardReport(report, language, await readTranslator(db));
      await audit.recordAlone({
        kind: 'export',
        action: 'board-report-downloaded',
        hotels: caller.hotels,
        after: { tags: tags.join(', ') || undefined, year, quarter },
      });
      return { bytes, mediaType: 'application/pdf', fileName: boardReportFileName(body, tags.join('-')) };
    }),
  ],
});
