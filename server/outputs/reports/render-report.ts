import { reportFileName } from '#contract/calls/reports.ts';
import type { Language } from '#contract/fields.ts';
import type { FileAnswer } from '#server/api/http/route.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import type { Needs } from '#server/engine/services.ts';
import { gatherReport, type ReportScope } from './data/gather.ts';

export interface ReportRequest extends ReportScope {
  language: Language;
}

/** A month's report as a file. The group's is of the hotels that `db` is confined to. */
export async function renderReport(
  services: Needs<'db' | 'cache' | 'clock' | 'calendar' | 'connectors'>,
  request: ReportRequest,
): Promise<Required<FileAnswer>> {
  // The fonts and pdfkit are loaded with the first report, so that they do not slow the server's start.
  const [report, { drawReport }] = await Promise.all([
    gatherReport(services, request),
    import('./draw-report.ts'),
  ]);
  return {
    bytes: await drawReport(report, request.language, await readTranslator(services.db)),
    mediaType: 'application/pdf',
    fileName: reportFileName(request, report.hotel?.code ?? report.tags.join('-')),
  };
}
