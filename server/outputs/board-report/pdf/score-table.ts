import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS } from '#server/outputs/reports/pdf/style.ts';
import type { Cell } from '#server/outputs/reports/pdf/table.ts';
import { metricsOf } from '#server/outputs/reports/pdf/typesetter.ts';
import { below, drawRule, type Area } from './layout.ts';

export interface ScoreRow {
  name: string;
  score: number | null;
  isProvisional: boolean;
  cells: Cell[];
}

export interface ScoreTable {
  /** Of the cells, after the name, the bar and the score. */
  titles: string[];
  /** A text stands for the rows that are left out there. */
  rows: (ScoreRow | string)[];
  rowHeight: number;
  target: number | null;
}

export const HEADER_HEIGHT = 18;
const CELL_WIDTH = 45;
const SCORE_WIDTH = 30;
const BAR_WIDTH = 56;
const BEST = 100;
const ROOMY_ROW = 18;

/** Keeps the first few and the last many, since the lowest are what a board asks about. */
export function shortened(
  rows: ScoreRow[],
  most: number,
  wordRest: (count: number) => string,
): ScoreTable['rows'] {
  if (rows.length <= most) return rows;
  const best = Math.floor(most / 4);
  const lowest = most - best - 1;
  return [...rows.slice(0, best), wordRest(rows.length - best - lowest), ...rows.slice(-lowest)];
}

function drawBar(
  { doc }: Sheet,
  { x, y, width }: Area,
  { score, isProvisional }: ScoreRow,
  target: number | null,
) {
  doc.roundedRect(x, y - 2.5, width, 5, 2).fill(COLORS.rule);
  if (score)
    doc
      .roundedRect(x, y - 2.5, Math.max(4, (width * score) / BEST), 5, 2)
      .fill(isProvisional ? COLORS.warning : COLORS.accent);
  if (target !== null) doc.rect(x + (width * target) / BEST - 0.5, y - 4.5, 1, 9).fill(COLORS.ink);
}

export function drawScoreTable(
  sheet: Sheet,
  area: Area,
  { titles, rows, rowHeight, target }: ScoreTable,
): Area {
  const { t, format } = sheet;
  const size = rowHeight < ROOMY_ROW ? 7.5 : 8;
  const cellsX = area.x + area.width - titles.length * CELL_WIDTH;
  const barX = cellsX - SCORE_WIDTH - BAR_WIDTH;
  const cellAt = (index: number) => ({ x: cellsX + index * CELL_WIDTH, width: CELL_WIDTH });
  const scoreCell = { x: cellsX - SCORE_WIDTH, width: SCORE_WIDTH };

  const header = { size: 7, bold: true, color: COLORS.muted, align: 'right' } as const;
  for (const [index, title] of [t('report.ranking.score'), ...titles].entries()) {
    const cell = index === 0 ? scoreCell : cellAt(index - 1);
    const y = area.y + HEADER_HEIGHT - 4 - sheet.heightOf(title, cell.width, header);
    sheet.write(title, { ...cell, y }, header);
  }

  let rest = below(area, HEADER_HEIGHT);
  for (const row of rows) {
    drawRule(sheet, rest);
    const middle = rest.y + rowHeight / 2;
    const { lineHeight } = metricsOf({ size });
    const line = { y: middle - lineHeight / 2, lines: 1 };
    if (typeof row === 'string') {
      sheet.write(row, { ...rest, ...line }, { size, color: COLORS.muted, align: 'center' });
    } else {
      const width = barX - area.x - 8;
      const lines = Math.min(
        Math.floor((rowHeight - 2) / lineHeight),
        Math.round(sheet.heightOf(row.name, width, { size }) / lineHeight),
      );
      sheet.write(row.name, { x: area.x, y: middle - (lines * lineHeight) / 2, width, lines }, { size });
      drawBar(sheet, { x: barX, y: middle, width: BAR_WIDTH, height: 0 }, row, target);
      const color = row.isProvisional || row.score === null ? COLORS.warning : COLORS.ink;
      sheet.write(
        format.tenths(row.score),
        { ...scoreCell, ...line },
        { size, bold: true, color, align: 'right' },
      );
      for (const [index, cell] of row.cells.entries())
        sheet.write(cell.text, { ...cellAt(index), ...line }, { size, align: 'right', ...cell });
    }
    rest = below(rest, rowHeight);
  }
  drawRule(sheet, rest);
  return rest;
}
