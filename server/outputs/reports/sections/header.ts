import { parseTag } from '#contract/tags.ts';
import type { Report } from '../data/gather.ts';
import { isolate } from '../pdf/runs.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { COLORS, PAGE } from '../pdf/style.ts';

const BAND_HEIGHT = 64;
const LONG_NAME = 60;

export function subjectOf({ t }: Sheet, { hotel, tags }: Report): string {
  if (hotel) return hotel.name;
  return tags.map((tag) => t('tagSelect.tag', parseTag(tag))).join(' · ') || t('report.group');
}

function describe({ t }: Sheet, { hotel, counted, isLimited, tags }: Report) {
  if (hotel) return `${isolate(hotel.code)} · ${isolate(hotel.address)}`;
  const count = counted.length;
  if (count === 0) return '';
  if (tags.length > 0) return t('report.yourHotelsOfTag');
  return isLimited ? t('report.yourHotels', { count }) : t('report.hotels', { count });
}

export function drawHeader(sheet: Sheet, report: Report): void {
  const { doc, t, format } = sheet;
  const line = { x: PAGE.left, y: 25, width: PAGE.width };
  doc.rect(0, 0, doc.page.width, BAND_HEIGHT).fill(COLORS.accent);
  sheet.write(t('common.product'), line, { size: 12, bold: true, color: COLORS.white });
  sheet.write(t('report.title', { month: format.month(report.month) }), line, {
    size: 12,
    color: COLORS.white,
    align: 'right',
  });

  const subject = subjectOf(sheet, report);
  sheet.y = BAND_HEIGHT + 28;
  sheet.paragraph(subject, { size: subject.length > LONG_NAME ? 16 : 24, bold: true });
  sheet.paragraph(describe(sheet, report), { size: 10, color: COLORS.muted });
}
