import { isOwn } from '#contract/catalogue/own-sources.ts';
import type { StoredFix } from '#server/outputs/reports/data/stored-fixes.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS } from '#server/outputs/reports/pdf/style.ts';
import { wordStoredFix } from '#server/outputs/reports/sections/best-fixes.ts';
import type { BoardReport } from '../data/gather.ts';
import { toTenths } from '../data/movement.ts';
import { below, drawRule, drawTitle, type Area } from '../pdf/layout.ts';

const ROW_HEIGHT = 19;
const TITLE_ROOM = 36;
const LEAST_ROWS = 2;
const HOTELS_WIDTH = 70;
const POINTS_WIDTH = 45;

/** There is no column for the source, and two of them can each have a check of one name. */
function wordFix(sheet: Sheet, fix: StoredFix): string {
  const what = wordStoredFix(sheet, fix);
  if (!isOwn(fix.source)) return what;
  return sheet.t('board.fixes.ofSource', { source: sheet.t(`sources.${fix.source}`), fix: what });
}

/** In the room that the comparison leaves, if any. */
export function drawBestFixes(sheet: Sheet, area: Area, { bestFixes }: BoardReport): void {
  const { t, format } = sheet;
  const room = Math.floor((area.height - TITLE_ROOM) / ROW_HEIGHT);
  const fixes = bestFixes.filter(({ points }) => toTenths(points) > 0);
  if (room < LEAST_ROWS || fixes.length === 0) return;

  let row = drawTitle(sheet, area, t('board.fixes.title'), t('board.fixes.note'));
  for (const fix of fixes.slice(0, room)) {
    const line = (margin: number) => ({ x: row.x, y: row.y + 4.5, width: row.width - margin, lines: 1 });
    const right = { size: 8, align: 'right' } as const;
    drawRule(sheet, row);
    sheet.write(wordFix(sheet, fix), line(HOTELS_WIDTH + POINTS_WIDTH), { size: 8 });
    sheet.write(t('report.hotels', { count: fix.hotels }), line(POINTS_WIDTH), {
      ...right,
      color: COLORS.muted,
    });
    sheet.write(format.changeInTenths(fix.points), line(0), { ...right, bold: true });
    row = below(row, ROW_HEIGHT);
  }
  drawRule(sheet, row);
}
