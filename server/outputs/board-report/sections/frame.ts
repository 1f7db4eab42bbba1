import { parseTag } from '#contract/tags.ts';
import { isolate, leftToRight } from '#server/outputs/reports/pdf/runs.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE } from '#server/outputs/reports/pdf/style.ts';
import type { BoardReport } from '../data/gather.ts';
import { below, BODY, bottomOf, drawRule, GUTTER } from '../pdf/layout.ts';

const BAND_HEIGHT = 46;
const PAGES = 2;

export function titleOf({ t }: Sheet, { span: { year, quarter, isRunning } }: BoardReport): string {
  const period = quarter ? t('boardPeriod.quarter', { year, quarter }) : String(year);
  return t('board.title', { period: isRunning ? t('boardPeriod.toDate', { period }) : period });
}

/** A part of the group must never pass for all of it. */
export function subjectOf({ t }: Sheet, { tags, isLimited, hotels }: BoardReport): string {
  const [only] = hotels.length === 1 ? hotels : [];
  const limit = only ? isolate(only.name) : t('board.someHotels');
  const named = tags
    .map(parseTag)
    .map(({ name, value }) => t('tagSelect.tag', { name: isolate(name), value: isolate(value) }));
  return [...(isLimited ? [limit] : []), ...named].join(' · ') || t('board.wholeGroup');
}

/** The band and the footer. */
export function drawFrame(sheet: Sheet, report: BoardReport, page: number): void {
  const { doc, t, format } = sheet;
  const title = titleOf(sheet, report);
  const style = { size: 13, bold: true, color: COLORS.white };
  const indent = sheet.widthOf(title, style) + GUTTER;
  doc.rect(0, 0, doc.page.width, BAND_HEIGHT).fill(COLORS.accent);
  sheet.write(title, { ...BODY, y: 16 }, style);
  sheet.write(
    leftToRight(subjectOf(sheet, report)),
    { x: BODY.x + indent, y: 17.5, width: BODY.width - indent, lines: 1 },
    { size: 11, color: COLORS.white, align: 'right' },
  );

  const footer = { ...BODY, y: bottomOf(BODY) + 10 };
  const note = { ...NOTE, size: 7 };
  const { first, last } = report.span;
  const dates = { from: format.date(first), to: format.date(last), date: format.date(report.today) };
  drawRule(sheet, footer);
  sheet.write(`${t('common.product')} · ${t('board.scale')}`, below(footer, 6), note);
  sheet.write(t('board.footer', { ...dates, page, pages: PAGES }), below(footer, 6), {
    ...note,
    align: 'right',
  });
}
