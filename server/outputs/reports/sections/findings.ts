import type { SourceId } from '#contract/catalogue/index.ts';
import type { Finding, SourceSummary } from '../data/sources.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { drawTable, type TableColumn } from '../pdf/table.ts';

const REQUESTS_IN_RATE = 10_000;

/** A finding's count, in the unit that its source measures it in. */
function figureOf({ t, format }: Sheet, source: SourceId, { kind, count, of, lastDay }: Finding): string {
  const number = format.number(count);
  if (source === 'fortinet') return t('report.findings.logs', { rate: format.rate(count / of) });
  if (source === 'dnsFilter') {
    return t('report.findings.requests', {
      count,
      number,
      rate: format.rate((REQUESTS_IN_RATE * count) / of),
    });
  }
  if (kind === 'share') return t('report.findings.machines', { count: of, number, of: format.number(of) });
  if (kind === 'open') return t('report.findings.open', { count, number });
  // Events fade as they age, so their count is no whole number.
  return lastDay ? t('report.findings.events', { number, day: format.day(lastDay) }) : number;
}

export function drawFindings(sheet: Sheet, summary: SourceSummary, isGroup: boolean): void {
  const { t, format } = sheet;
  const { source } = summary;
  const hotels: TableColumn<Finding> = {
    title: t('report.findings.hotels'),
    width: 76,
    align: 'right',
    cell: (finding) =>
      t('report.outOf', { part: format.number(finding.hotels), whole: format.number(summary.hotels) }),
  };

  if (source === 'manualEntries') {
    const name = {
      title: t('report.findings.entry'),
      cell: (finding: Finding) => finding.name ?? finding.id,
    };
    const answer = ({ count }: Finding) => (count > 0 ? t('common.yes') : t('common.no'));
    const state = { ...hotels, title: t('report.findings.applies'), cell: isGroup ? hotels.cell : answer };
    drawTable(sheet, [name, state], summary.findings);
    return;
  }

  const columns: TableColumn<Finding>[] = [
    { title: t('report.findings.finding'), width: 200, cell: ({ id }) => t(`criteria.${source}.${id}`) },
    { title: t('report.findings.figure'), cell: (finding) => figureOf(sheet, source, finding) },
  ];
  drawTable(sheet, isGroup ? [...columns, hotels] : columns, summary.findings);
}
