import type { Report } from '../data/gather.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { COLORS } from '../pdf/style.ts';

export function drawNoData(sheet: Sheet, { month, period, today, tags, counted }: Report): void {
  const { t, format } = sheet;
  sheet.heading({ title: t('report.noData.title', { month: format.month(month) }) });
  const ifBegun = tags.length > 0 && counted.length === 0 ? 'noHotelOfTag' : 'nothingScored';
  const reason = t(`report.noData.${today < period.first ? 'notBegun' : ifBegun}`);
  sheet.paragraph(reason, { size: 10, color: COLORS.muted });
}
