import { totalOf } from '#contract/breakdown.ts';
import type { Worth } from '#contract/calls/fixes.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { wordLoss } from '#contract/explanation-words.ts';
import type { BestFix, PresentFixes } from '../data/best-fixes.ts';
import type { Report } from '../data/gather.ts';
import type { StoredFix } from '../data/stored-fixes.ts';
import { isolate } from '../pdf/runs.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { colorOfChange, COLORS, NOTE } from '../pdf/style.ts';
import { drawTable, type TableColumn } from '../pdf/table.ts';

const MOST_NAMES = 2;

function whatOf({ t }: Sheet, { source, criterion, subjects, urgent }: BestFix): string {
  if (isManual(source)) return subjects.join();
  const title = t([`fixTitles.${source}.${criterion}`, `criteria.${source}.${criterion}`]);
  return urgent > 0 ? `${t('severities.urgent')} · ${title}` : title;
}

function whereOf({ t }: Sheet, { source, subjects }: BestFix): string {
  if (isManual(source) || subjects.length === 0) return t(`sources.${source}`);
  const names = subjects.slice(0, MOST_NAMES).map(isolate).join(', ');
  const count = subjects.length - MOST_NAMES;
  return count > 0 ? t('report.stale.andMore', { names, count }) : names;
}

export const wordStoredFix = ({ t }: Sheet, { source, category, name }: StoredFix): string =>
  isManual(source) && name
    ? name
    : t([`categoryFixes.${source}.${category}`, `categories.${source}.${category}`]);

function drawFixes<Fix extends Worth>(
  sheet: Sheet,
  fixes: Fix[],
  described: TableColumn<Fix>[],
  { when, note, otherwise }: Record<'when' | 'note' | 'otherwise', string>,
) {
  const { t, format } = sheet;
  const title = t('reportWhy.fixes');
  if (fixes.length === 0) {
    sheet.heading({ title, note: when });
    sheet.paragraph(otherwise);
    return;
  }

  const columns: TableColumn<Fix>[] = [
    ...described,
    {
      title: t('reportWhy.points'),
      width: 52,
      align: 'right',
      cell: ({ points }) => ({ text: format.change(points), bold: true, color: colorOfChange(points) }),
    },
  ];
  if (fixes.some((fix) => fix.points_after_cap !== undefined)) {
    columns.push({
      title: t('reportWhy.afterCap'),
      width: 96,
      align: 'right',
      cell: ({ points, points_after_cap = points }) => format.change(points_after_cap),
    });
  }
  drawTable(sheet, columns, fixes, { title, note: `${when} ${note}` }, { isKeptWhole: true });
}

function drawPresentFixes(sheet: Sheet, { best, unlisted }: PresentFixes, { today }: Report) {
  const { t, format } = sheet;
  const columns: TableColumn<BestFix>[] = [
    { title: t('reportWhy.what'), width: 200, cell: (fix) => whatOf(sheet, fix) },
    { title: t('reportWhy.where'), cell: (fix) => whereOf(sheet, fix) },
  ];
  const [costliest] = unlisted;
  const unnamed =
    costliest &&
    t('report.unlisted', {
      count: unlisted.length,
      points: format.decimal(totalOf(unlisted)),
      loss: isolate(wordLoss(t, costliest)),
    });
  drawFixes(sheet, best, columns, {
    when: t('reportWhy.fixesAsOf', { date: format.date(today) }),
    note: t('reportWhy.fixesNote'),
    otherwise: unnamed ?? t('reportWhy.nothingToFix'),
  });
  if (unnamed && best.length > 0) sheet.paragraph(unnamed, NOTE);
}

function drawStoredFixes(sheet: Sheet, { storedFixes, days, period, hotel }: Report) {
  const { t, format } = sheet;
  const columns: TableColumn<StoredFix>[] = [
    { title: t('reportWhy.what'), cell: (fix) => wordStoredFix(sheet, fix) },
    {
      title: t('report.stale.source'),
      width: 88,
      cell: ({ source }) => ({ text: t(`sources.${source}`), color: COLORS.muted, lines: 2 }),
    },
  ];
  if (!hotel) {
    const cell = ({ hotels }: StoredFix) => format.number(hotels);
    columns.push({ title: t('report.findings.hotels'), width: 54, align: 'right', cell });
  }
  drawFixes(sheet, storedFixes, columns, {
    when: t('reportWhy.fixesAsOf', { date: format.date(days.at(-1)?.day ?? period.last) }),
    note: hotel ? t('reportWhy.fixesNote') : t('reportWhy.groupFixesNote'),
    otherwise: t('reportWhy.nothingToFix'),
  });
}

export function drawBestFixes(sheet: Sheet, report: Report): void {
  if (report.presentFixes) drawPresentFixes(sheet, report.presentFixes, report);
  else drawStoredFixes(sheet, report);
}
