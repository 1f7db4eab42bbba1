import type { Report } from '../data/gather.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { COLORS } from '../pdf/style.ts';

export function drawNoData(sheet: Sheet, { month, period, today }: Report): void {
  const { t, format } = sheet;
  sheet.heading({ title: t('report.noData.title', { month: format.month(month) }) });
  const reason = today < period.first ? t('report.noData.notBegun') : t('report.noData.nothingScored');
  sheet.paragraph(reason, { size: 10, color: COLORS.muted });
}
