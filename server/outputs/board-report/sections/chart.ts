import type { TrendPoint } from '#contract/calls/trends.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE } from '#server/outputs/reports/pdf/style.ts';
import { daysBetween, type Day } from '#server/platform/time/calendar.ts';
import type { BoardReport } from '../data/gather.ts';
import { bottomOf, drawGap, drawRule, drawTitle, type Area } from '../pdf/layout.ts';

const AXIS_WIDTH = 22;
const MARKS_HEIGHT = 20;
const ROOM_BELOW = MARKS_HEIGHT + 36;
const BEST = 100;
/** The axis spans at least this many points, so that a wobble does not look like a trend. */
const LEAST_SPAN = 10;
const GRID_STEPS = [5, 10];
const WIDEST_GRID_STEP = 20;
const LABEL = { ...NOTE, size: 7.5 };
const DAYS_LABELLED_UP_TO = 45;

/** Dashes and shapes tell them apart in black and white too. */
const LINES = {
  score: { color: COLORS.accent, width: 2, dash: 0 },
  likeForLike: { color: '#0f7f8b', width: 1, dash: 2 },
  target: { color: COLORS.ink, width: 0.8, dash: 5 },
};
const MARKS = {
  weights: ({ doc }: Sheet, x: number, y: number) =>
    doc.polygon([x, y - 3.5], [x + 3.5, y], [x, y + 3.5], [x - 3.5, y]).fill('#8447b0'),
  caps: ({ doc }: Sheet, x: number, y: number) =>
    doc.polygon([x, y - 2.8], [x + 2.8, y + 2.5], [x - 2.8, y + 2.5]).fill(COLORS.bad),
};

interface Scale {
  plot: Area;
  x: (day: Day) => number;
  y: (score: number) => number;
  gridScores: number[];
}

function scaleOf(plot: Area, { span, trends: { group, target } }: BoardReport): Scale {
  const scores = [target, ...group.points.flatMap((point) => [point.score, point.like_for_like])].filter(
    (score) => score !== null,
  );
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const step = GRID_STEPS.find((size) => highest - lowest <= 5 * size) ?? WIDEST_GRID_STEP;
  const ceiling = Math.min(BEST, Math.max(LEAST_SPAN, step * Math.ceil(highest / step + 0.1)));
  const floor = Math.max(0, Math.min(ceiling - LEAST_SPAN, step * Math.floor(lowest / step - 0.1)));
  const dayWidth = plot.width / (daysBetween(span.first, span.last) + 1);
  return {
    plot,
    x: (day) => plot.x + (daysBetween(span.first, day) + 0.5) * dayWidth,
    y: (score) => plot.y + (plot.height * (ceiling - score)) / (ceiling - floor),
    gridScores: Array.from({ length: (ceiling - floor) / step + 1 }, (_, index) => floor + index * step),
  };
}

/** The days that the axis names, and how. */
function ticksOf({ format }: Sheet, days: Day[], isQuarter: boolean) {
  if (days.length <= DAYS_LABELLED_UP_TO)
    return { ticks: days.filter((_, index) => index % 7 === 0), word: format.day };
  if (isQuarter) return { ticks: days.filter((day) => /-(01|15)$/.test(day)), word: format.day };
  return { ticks: days.filter((day) => day.endsWith('-01')), word: format.shortMonth };
}

function drawGrid(sheet: Sheet, { trends, span }: BoardReport, { plot, x, y, gridScores }: Scale) {
  for (const score of gridScores) {
    drawRule(sheet, { ...plot, y: y(score) });
    const box = { x: plot.x - AXIS_WIDTH, y: y(score) - 4.5, width: AXIS_WIDTH - 5 };
    sheet.write(sheet.format.number(score), box, { ...LABEL, align: 'right' });
  }
  const days = trends.group.points.map(({ day }) => day);
  const { ticks, word } = ticksOf(sheet, days, span.quarter !== undefined);
  const base = bottomOf(plot);
  for (const day of ticks) {
    sheet.doc
      .moveTo(x(day), base)
      .lineTo(x(day), base + MARKS_HEIGHT)
      .lineWidth(0.5)
      .stroke(COLORS.rule);
    sheet.write(
      word(day),
      { x: x(day) - 25, y: base + MARKS_HEIGHT + 2, width: 50 },
      { ...LABEL, align: 'center' },
    );
  }
}

function strokeAs({ doc }: Sheet, name: keyof typeof LINES, trace: () => void) {
  const { color, width, dash } = LINES[name];
  doc.save().lineWidth(width).lineJoin('round');
  if (dash) doc.dash(dash, { space: 0.7 * dash });
  trace();
  doc.stroke(color).restore();
}

/** A day with no score is a gap in the line. The last score of each stretch has a dot, so that one alone shows. */
function drawLine(sheet: Sheet, name: 'score' | 'likeForLike', points: TrendPoint[], { x, y }: Scale) {
  const scoreAt = (index: number) => points[index]?.[name === 'score' ? 'score' : 'like_for_like'] ?? null;
  const dots = points.flatMap(({ day }, index) => {
    const score = scoreAt(index);
    return score === null
      ? []
      : { x: x(day), y: y(score), isFirst: scoreAt(index - 1) === null, isLast: scoreAt(index + 1) === null };
  });
  strokeAs(sheet, name, () => {
    for (const dot of dots) sheet.doc[dot.isFirst ? 'moveTo' : 'lineTo'](dot.x, dot.y);
  });
  const { color, width } = LINES[name];
  for (const dot of dots.filter(({ isLast }) => isLast))
    sheet.doc.circle(dot.x, dot.y, width + 1).fill(color);
}

interface Key {
  label: string;
  draw: (x: number, y: number) => void;
}

function drawLegend(sheet: Sheet, keys: Key[], { plot }: Scale) {
  const y = bottomOf(plot) + ROOM_BELOW - 10;
  let { x } = plot;
  for (const { label, draw } of keys) {
    draw(x + 7, y + 4.5);
    sheet.write(label, { x: x + 18, y, width: plot.width }, LABEL);
    x += sheet.widthOf(label, LABEL) + 28;
  }
}

const lineKey = (sheet: Sheet, name: keyof typeof LINES, label: string): Key => ({
  label,
  draw: (x, y) => strokeAs(sheet, name, () => sheet.doc.moveTo(x - 7, y).lineTo(x + 7, y)),
});

/** Returns the keys of the lines that it drew. Like for like is left out where it is the score itself. */
function drawLines(sheet: Sheet, { trends: { group, target } }: BoardReport, scale: Scale): Key[] {
  const { t, doc } = sheet;
  const { plot, y } = scale;
  const keys = [lineKey(sheet, 'score', t('report.ranking.score'))];
  if (
    group.points.some(({ scored }) => scored !== group.like_for_like_hotels && scored > 0) &&
    group.like_for_like_hotels > 0
  ) {
    drawLine(sheet, 'likeForLike', group.points, scale);
    keys.push(lineKey(sheet, 'likeForLike', t('board.likeForLike')));
  }
  if (target !== null) {
    strokeAs(sheet, 'target', () => doc.moveTo(plot.x, y(target)).lineTo(plot.x + plot.width, y(target)));
    keys.push(lineKey(sheet, 'target', t('board.target')));
  }
  drawLine(sheet, 'score', group.points, scale);
  return keys;
}

/** In two lanes under the plot. Returns the keys of the marks that it drew. */
function drawMarks(sheet: Sheet, { trends }: BoardReport, { plot, x }: Scale): Key[] {
  const lanes = [
    ['caps', trends.caps],
    ['weights', trends.weight_changes],
  ] as const;
  return lanes
    .filter(([, marks]) => marks.length > 0)
    .map(([name, marks], lane) => {
      const draw = (left: number, top: number) => MARKS[name](sheet, left, top);
      for (const { day } of marks) draw(x(day), bottomOf(plot) + 6 + 8.5 * lane);
      return { label: sheet.t(`board.chart.${name}`), draw };
    });
}

export function drawChart(sheet: Sheet, whole: Area, report: BoardReport): void {
  const { t, format } = sheet;
  const scored = report.trends.group.points.filter(({ score }) => score !== null);
  const title = t('board.chart.title');
  const [first] = scored;
  if (!first) {
    drawGap(sheet, drawTitle(sheet, whole, title), t('board.chart.empty'));
    return;
  }

  const note =
    first.day > report.span.first ? t('board.chart.beginsLate', { date: format.date(first.day) }) : undefined;
  const area = drawTitle(sheet, whole, title, note);
  const plot = {
    x: area.x + AXIS_WIDTH,
    y: area.y + 6,
    width: area.width - AXIS_WIDTH,
    height: area.height - 6 - ROOM_BELOW,
  };
  const scale = scaleOf(plot, report);
  drawGrid(sheet, report, scale);
  drawLegend(sheet, [...drawLines(sheet, report, scale), ...drawMarks(sheet, report, scale)], scale);
}
