import { totalOf } from '#contract/breakdown.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { colorOfChange, COLORS } from '#server/outputs/reports/pdf/style.ts';
import type { BoardReport } from '../data/gather.ts';
import { isMeasuring, toTenths, type Mover } from '../data/movement.ts';
import { below, drawGap, drawRule, drawTitle, type Area } from '../pdf/layout.ts';

const TALLEST_ROW = 22;
const GROUP_GAP = 8;
const POINTS_WIDTH = 32;
/** Of each side of the bars' axis. */
const BAR_WIDTH = 22;

function wordMover({ t }: Sheet, { topic, source, category, points }: Mover): string {
  const way = points > 0 ? 'up' : 'down';
  if (topic === 'other' || isMeasuring({ topic })) return t(`board.movers.${topic}`);
  if (topic !== 'category') return t(`board.movers.${topic}.${way}`);
  return t([`boardTopics.${source}.${category}.${way}`, `board.movers.category.${way}`], {
    name: t(`sources.${source}`),
  });
}

interface Look {
  rowHeight: number;
  /** The points of the longest bar. */
  largest: number;
  isReal: boolean;
}

function drawGroup(sheet: Sheet, area: Area, movers: Mover[], { rowHeight, largest, isReal }: Look): Area {
  const { t, format, doc } = sheet;
  // A change in the measuring is neither good news nor bad.
  const colorOf = (points: number) => (isReal ? colorOfChange(points) : COLORS.muted);
  const axis = area.x + area.width - POINTS_WIDTH - BAR_WIDTH;
  const lineIn = (row: Area, width = row.width) => ({
    x: row.x,
    y: row.y + rowHeight / 2 - 5.5,
    width,
    lines: 1,
  });

  const total = toTenths(totalOf(movers));
  const heading = { size: 9.5, bold: true };
  sheet.write(t(isReal ? 'board.movers.real' : 'board.movers.measuring'), lineIn(area), heading);
  sheet.write(format.changeInTenths(total), lineIn(area), {
    ...heading,
    color: colorOf(total),
    align: 'right',
  });
  let row = below(area, rowHeight);
  drawRule(sheet, row, COLORS.muted);
  if (movers.length === 0) {
    sheet.write(t('board.movers.nothing'), lineIn(row), { color: COLORS.muted });
    return below(row, rowHeight);
  }

  for (const mover of movers) {
    const { points } = mover;
    const length = (BAR_WIDTH * points) / largest;
    sheet.write(wordMover(sheet, mover), lineIn(row, axis - BAR_WIDTH - row.x - 4));
    doc
      .rect(axis + Math.min(0, length), row.y + rowHeight / 2 - 3, Math.abs(length), 6)
      .fill(colorOf(points));
    doc.rect(axis - 0.25, row.y, 0.5, rowHeight).fill(COLORS.rule);
    sheet.write(format.changeInTenths(points), lineIn(row), { color: colorOf(points), align: 'right' });
    row = below(row, rowHeight);
  }
  return row;
}

export function drawMovers(sheet: Sheet, whole: Area, { movement, standing }: BoardReport): void {
  const { t, format } = sheet;
  const title = t('board.movers.title');
  if (!movement || !standing.start) {
    drawGap(sheet, drawTitle(sheet, whole, title), t('board.movers.empty'));
    return;
  }

  const { real, measuring } = movement;
  const area = drawTitle(
    sheet,
    whole,
    title,
    t('board.movers.note', { date: format.date(standing.start.day) }),
  );
  const rows = 2 + Math.max(1, real.length) + Math.max(1, measuring.length);
  const look = {
    rowHeight: Math.min(TALLEST_ROW, (area.height - GROUP_GAP) / rows),
    largest: Math.max(1, ...[...real, ...measuring].map(({ points }) => Math.abs(points))),
  };
  const rest = drawGroup(sheet, area, real, { ...look, isReal: true });
  drawGroup(sheet, below(rest, GROUP_GAP), measuring, { ...look, isReal: false });
}
