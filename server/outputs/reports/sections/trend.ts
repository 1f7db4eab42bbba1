import { addDays, daysBetween, daysFrom, type Day } from '#server/platform/time/calendar.ts';
import { SCORE_NAMES, type ScoreName } from '../data/days.ts';
import type { Report } from '../data/gather.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { COLORS, NOTE, PAGE } from '../pdf/style.ts';

const HEIGHT = 150;
const AXIS_WIDTH = 30;
const ROOM_BELOW = 36;
const DAYS_BETWEEN_LABELS = 7;
const BEST = 100;
const GRID_STEPS = [5, 10];
const WIDEST_GRID_STEP = 20;

/** Dashes tell the lines apart in black and white too. */
const LINES: Record<ScoreName, { color: string; width: number; dash?: { length: number; space: number } }> = {
  overall: { color: COLORS.accent, width: 2.2 },
  awareness: { color: '#0f7f8b', width: 1, dash: { length: 5, space: 3 } },
  compliance: { color: '#8447b0', width: 1, dash: { length: 0.5, space: 2.5 } },
  experience: { color: '#7b8599', width: 0.8 },
};

interface Scale {
  x: (day: Day) => number;
  y: (score: number) => number;
  gridScores: number[];
}

/** The axis spans the nearest round values around the month's scores, so that their movement is visible. */
function scaleOf({ days, period }: Report, top: number): Scale {
  const scores = days.flatMap((day) => SCORE_NAMES.flatMap((name) => day[name] ?? []));
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const step = GRID_STEPS.find((size) => highest - lowest <= 4 * size) ?? WIDEST_GRID_STEP;
  const floor = Math.max(0, step * Math.floor(lowest / step - 0.5));
  const ceiling = Math.min(BEST, step * Math.ceil(highest / step + 0.5));
  const dayWidth = (PAGE.width - AXIS_WIDTH) / (daysBetween(period.first, period.last) + 1);
  return {
    x: (day) => PAGE.left + AXIS_WIDTH + (daysBetween(period.first, day) + 0.5) * dayWidth,
    y: (score) => top + (HEIGHT * (ceiling - score)) / (ceiling - floor),
    gridScores: Array.from({ length: (ceiling - floor) / step + 1 }, (_, index) => floor + index * step),
  };
}

function drawGrid(sheet: Sheet, { period }: Report, { x, y, gridScores }: Scale) {
  const { doc, format } = sheet;
  const label = { ...NOTE, size: 7 };
  for (const score of gridScores) {
    doc.moveTo(PAGE.left + AXIS_WIDTH, y(score)).lineTo(PAGE.left + PAGE.width, y(score));
    doc.lineWidth(0.5).stroke(COLORS.rule);
    const box = { x: PAGE.left, y: y(score) - 4, width: AXIS_WIDTH - 5 };
    sheet.write(format.score(score), box, { ...label, align: 'right' });
  }

  const base = sheet.y + HEIGHT;
  for (const [index, day] of daysFrom(period.first, period.last).entries()) {
    const isLabelled = index % DAYS_BETWEEN_LABELS === 0;
    doc
      .moveTo(x(day), base)
      .lineTo(x(day), base + (isLabelled ? 4 : 2))
      .stroke(COLORS.rule);
    if (isLabelled)
      sheet.write(format.day(day), { x: x(day) - 25, y: base + 6, width: 50 }, { ...label, align: 'center' });
  }
}

function strokeAs({ doc }: Sheet, name: ScoreName, trace: () => void) {
  const { color, width, dash } = LINES[name];
  doc.save().lineWidth(width).lineCap('round').lineJoin('round');
  if (dash) doc.dash(dash.length, { space: dash.space });
  trace();
  doc.stroke(color).restore();
}

/** A day with no score is a gap in the line, and a score with no neighbour a dot. */
function drawLine(sheet: Sheet, { days }: Report, name: ScoreName, { x, y }: Scale) {
  const scores = new Map(
    days.flatMap(({ day, [name]: score }) => (score === null ? [] : [[day, score] as const])),
  );
  const follows = (day: Day) => scores.has(addDays(day, -1));
  strokeAs(sheet, name, () => {
    for (const [day, score] of scores) sheet.doc[follows(day) ? 'lineTo' : 'moveTo'](x(day), y(score));
  });
  for (const [day, score] of scores) {
    const isAlone = !follows(day) && !scores.has(addDays(day, 1));
    if (isAlone) sheet.doc.circle(x(day), y(score), LINES[name].width + 1).fill(LINES[name].color);
  }
}

function drawLegend(sheet: Sheet, y: number) {
  let x = PAGE.left + AXIS_WIDTH;
  for (const name of SCORE_NAMES) {
    const label = sheet.t(`axes.${name}`);
    strokeAs(sheet, name, () => sheet.doc.moveTo(x, y + 5).lineTo(x + 20, y + 5));
    sheet.write(label, { x: x + 26, y, width: PAGE.width }, NOTE);
    x += sheet.widthOf(label, NOTE) + 46;
  }
}

export function drawTrend(sheet: Sheet, report: Report): void {
  sheet.heading({ title: sheet.t('report.trend') }, HEIGHT + ROOM_BELOW);
  sheet.y += 4;
  const scale = scaleOf(report, sheet.y);
  drawGrid(sheet, report, scale);
  // The overall line comes last, to lie on top.
  for (const name of SCORE_NAMES.toReversed()) drawLine(sheet, report, name, scale);
  drawLegend(sheet, sheet.y + HEIGHT + 22);
  sheet.y += HEIGHT + ROOM_BELOW;
}
