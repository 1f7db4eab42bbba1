import type { Report } from '../data/gather.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { NOTE, PAGE } from '../pdf/style.ts';
import { subjectOf } from './header.ts';

const SUBJECT_WIDTH = 210;

/** Drawn last, when the number of pages is known. */
export function drawFooters(sheet: Sheet, report: Report): void {
  const { doc, t, format } = sheet;
  const pages = doc.bufferedPageRange().count;
  const line = { x: PAGE.left, y: PAGE.bottom + 22, width: PAGE.width };
  const dates = { month: format.month(report.month), date: format.date(report.today) };

  for (let page = 1; page <= pages; page++) {
    doc.switchToPage(page - 1);
    sheet.rule(line.y - 7);
    sheet.write(subjectOf(sheet, report), { ...line, width: SUBJECT_WIDTH, lines: 1 }, NOTE);
    sheet.write(t('report.footer', { ...dates, page, pages }), line, { ...NOTE, align: 'right' });
  }
}
