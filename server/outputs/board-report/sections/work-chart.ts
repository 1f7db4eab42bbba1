import type { TrendWork } from '#contract/calls/trends.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE } from '#server/outputs/reports/pdf/style.ts';
import { drawRule, type Area } from '../pdf/layout.ts';

const HEIGHTS = { least: 56, most: 130, legend: 14, labels: 12 };
const MOST_WEEK_LABELS = 7;
const WIDEST_BAR = 12;
const LABEL = { ...NOTE, size: 7 };
const BARS = [
  { name: 'opened', color: '#b4bccb' },
  { name: 'fixed', color: COLORS.accent },
] as const;

function drawLegend(sheet: Sheet, area: Area, { step }: TrendWork, most: number) {
  const { t } = sheet;
  let { x } = area;
  for (const { name, color } of BARS) {
    const label = t(`reportLedger.counts.${name}`);
    sheet.doc.rect(x, area.y + 1.5, 6, 6).fill(color);
    sheet.write(label, { ...area, x: x + 9 }, LABEL);
    x += sheet.widthOf(label, LABEL) + 19;
  }
  sheet.write(t(`board.work.tallest.${step}`, { most }), area, { ...LABEL, align: 'right' });
}

/** Opened against fixed, if there is room and anything to show. A stretch before the ledger has a question mark. */
export function drawWorkChart(sheet: Sheet, area: Area, work: TrendWork): void {
  const { doc, format } = sheet;
  const { stretches, step } = work;
  const most = Math.max(...stretches.flatMap(({ figures }) => BARS.map(({ name }) => figures?.[name] ?? 0)));
  if (area.height < HEIGHTS.least || most === 0) return;

  const base = area.y + Math.min(HEIGHTS.most, area.height) - HEIGHTS.labels;
  const tallest = base - area.y - HEIGHTS.legend;
  const width = area.width / stretches.length;
  const barWidth = Math.min(WIDEST_BAR, width / 3);
  drawLegend(sheet, area, work, most);
  drawRule(sheet, { ...area, y: base });
  for (const [index, { from, figures }] of stretches.entries()) {
    const middle = area.x + (index + 0.5) * width;
    const label = (text: string, y: number, color = COLORS.muted) =>
      sheet.write(text, { x: middle - 25, y, width: 50 }, { ...LABEL, color, align: 'center' });
    if (step === 'month') label(format.shortMonth(from), base + 3);
    else if (index % Math.ceil(stretches.length / MOST_WEEK_LABELS) === 0) label(format.day(from), base + 3);

    if (!figures) label('?', base - 11, COLORS.warning);
    for (const [side, { name, color }] of BARS.entries()) {
      const height = (tallest * (figures?.[name] ?? 0)) / most;
      if (height > 0) doc.rect(middle + (side - 1) * barWidth, base - height, barWidth, height).fill(color);
    }
  }
}
