import { isManual } from '#contract/catalogue/index.ts';
import type { BestFix } from '../data/best-fixes.ts';
import type { Report } from '../data/gather.ts';
import { isolate } from '../pdf/runs.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { colorOfChange } from '../pdf/style.ts';
import { drawTable, type TableColumn } from '../pdf/table.ts';

const MOST_NAMES = 2;

function whatOf({ t }: Sheet, { source, criterion, subjects, urgent }: BestFix): string {
  if (isManual(source)) return subjects.join();
  const title = t(`fixTitles.${source}.${criterion}`, { defaultValue: t(`criteria.${source}.${criterion}`) });
  return urgent > 0 ? `${t('severities.urgent')} · ${title}` : title;
}

function whereOf({ t }: Sheet, { source, subjects }: BestFix): string {
  if (isManual(source)) return t(`sources.${source}`);
  const names = subjects.slice(0, MOST_NAMES).map(isolate).join(', ');
  const count = subjects.length - MOST_NAMES;
  return count > 0 ? t('report.stale.andMore', { names, count }) : names;
}

export function drawBestFixes(sheet: Sheet, { bestFixes, today, period }: Report): void {
  if (!bestFixes) return;

  const { t, format } = sheet;
  const date = format.date(today);
  const when =
    today > period.last ? t('reportWhy.fixesOfToday', { date }) : t('reportWhy.fixesAsOf', { date });
  const title = t('reportWhy.fixes');
  if (bestFixes.length === 0) {
    sheet.heading({ title, note: when });
    sheet.paragraph(t('reportWhy.nothingToFix'));
    return;
  }

  const columns: TableColumn<BestFix>[] = [
    {
      title: t('reportWhy.what'),
      width: 200,
      cell: (fix) => whatOf(sheet, fix),
    },
    { title: t('reportWhy.where'), cell: (fix) => whereOf(sheet, fix) },
    {
      title: t('reportWhy.points'),
      width: 52,
      align: 'right',
      cell: ({ points }) => ({ text: format.change(points), bold: true, color: colorOfChange(points) }),
    },
  ];
  if (bestFixes.some((fix) => fix.points_after_cap !== undefined)) {
    columns.push({
      title: t('reportWhy.afterCap'),
      width: 96,
      align: 'right',
      cell: ({ points, points_after_cap = points }) => format.change(points_after_cap),
    });
  }
  drawTable(
    sheet,
    columns,
    bestFixes,
    { title, note: `${when} ${t('reportWhy.fixesNote')}` },
    { isKeptWhole: true },
  );
}
