import { isManual } from '#contract/catalogue/index.ts';
import type { Finding, SourceSummary } from '../data/sources.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { drawTable, type TableColumn } from '../pdf/table.ts';

/** A finding's count, in its criterion's unit. */
function extentOf({ t, format }: Sheet, { unit, count, of, lastDay }: Finding): string {
  const number = format.number(count);
  if (!unit) return number;

  const key = `units.${unit.id}.extent`;
  if (unit.kind === 'rate')
    return t(key, { count, number, rate: format.rate(((unit.per ?? 1) * count) / of) });
  if (unit.kind === 'share') return t(key, { count: of, number, of: format.number(of) });
  if (unit.kind === 'open') return t(key, { count, number });
  // Events fade as they age, so their count is not a whole number.
  return lastDay ? t(key, { number, day: format.day(lastDay) }) : number;
}

export function drawFindings(sheet: Sheet, summary: SourceSummary, isGroup: boolean): void {
  const { t, format } = sheet;
  const { source } = summary;
  const hotels: TableColumn<Finding> = {
    title: t('report.findings.hotels'),
    width: 76,
    align: 'right',
    cell: ({ hotels: part, notApplicable = 0 }) =>
      t('report.outOf', { part: format.number(part), whole: format.number(summary.hotels - notApplicable) }),
  };

  if (isManual(source)) {
    const name = {
      title: t('report.findings.entry'),
      cell: (finding: Finding) => finding.name ?? finding.id,
    };
    const answer = ({ count, notApplicable }: Finding) => {
      if (notApplicable) return t('why.causes.not_applicable');
      return count > 0 ? t('common.yes') : t('common.no');
    };
    const state = { ...hotels, title: t('report.findings.applies'), cell: isGroup ? hotels.cell : answer };
    drawTable(sheet, [name, state], summary.findings);
    return;
  }

  const columns: TableColumn<Finding>[] = [
    { title: t('report.findings.finding'), width: 200, cell: ({ id }) => t(`criteria.${source}.${id}`) },
    { title: t('report.findings.figure'), cell: (finding) => extentOf(sheet, finding) },
  ];
  drawTable(sheet, isGroup ? [...columns, hotels] : columns, summary.findings);
}
