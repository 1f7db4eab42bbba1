import { entryOf, isManual } from '#contract/catalogue/index.ts';
import type { Report } from '../data/gather.ts';
import type { SourceSummary } from '../data/sources.ts';
import { isolate } from '../pdf/runs.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { COLORS, NOTE, PAGE } from '../pdf/style.ts';
import { drawFindings } from './findings.ts';

const SOURCE_GAP = 12;
const FIGURE_HEIGHT = 34;
const FIGURE_GAP = 22;
/** Leaves room for the note and the score beside it. */
const NAME_WIDTH = 290;
const MOST_NOT_MEASURED = 3;
/** Room for the name, the totals, and a table's header with two rows. */
const LEAST_ROOM = 125;

function drawName(sheet: Sheet, { source, score, hotels, lastArrival }: SourceSummary, isGroup: boolean) {
  const { t, format } = sheet;
  const name = t(`sources.${source}`);
  const style = { size: 10.5, bold: true };
  const line = { x: PAGE.left, y: sheet.y, width: PAGE.width };
  const indent = Math.min(NAME_WIDTH, sheet.widthOf(name, style)) + 10;
  const arrival =
    !isManual(source) &&
    lastArrival &&
    t(`report.sources.arrival.${entryOf(source).kind}`, { date: format.date(lastArrival) });

  sheet.write(name, { ...line, width: NAME_WIDTH, lines: 1 }, style);
  const note = isGroup ? t('report.hotels', { count: hotels }) : arrival || '';
  sheet.write(note, { x: line.x + indent, y: line.y + 2.5, width: line.width - indent }, NOTE);
  sheet.write(format.score(score), line, { ...style, color: COLORS.accent, align: 'right' });
  sheet.rule(sheet.y + 16, COLORS.accent);
  sheet.y += 22;
}

function drawFigures(sheet: Sheet, { source, figures }: SourceSummary) {
  const names = entryOf(source).figures.filter((name) => name in figures);
  const valueStyle = { size: 12, bold: true };
  const labelStyle = { ...NOTE, size: 7.5 };
  let x = PAGE.left;
  for (const name of names) {
    const count = figures[name] ?? 0;
    const value = sheet.format.number(count);
    const label = sheet.t(`report.figures.${name}`, { count });
    sheet.write(value, { x, y: sheet.y, width: PAGE.width }, valueStyle);
    sheet.write(label, { x, y: sheet.y + 16, width: PAGE.width }, labelStyle);
    x += Math.max(sheet.widthOf(value, valueStyle), sheet.widthOf(label, labelStyle)) + FIGURE_GAP;
  }
  if (names.length > 0) sheet.y += FIGURE_HEIGHT;
}

function drawNotMeasured(sheet: Sheet, { source, notMeasured }: SourceSummary, isGroup: boolean) {
  const { t } = sheet;
  const sentences = notMeasured.slice(0, MOST_NOT_MEASURED).map(({ category, hotels: count }) => {
    const name = isolate(t(`categories.${source}.${category}`));
    return isGroup ? t('notMeasured.atHotels', { name, count }) : t('notMeasured.line', { name });
  });
  const others = notMeasured.length - sentences.length;
  if (others > 0) sentences.push(t('report.sources.moreNotMeasured', { count: others }));
  if (sentences.length > 0) sheet.paragraph(sentences.join(' '), NOTE);
}

export function drawSources(sheet: Sheet, { sources, days, period, hotel }: Report): void {
  const { t, format } = sheet;
  const date = format.date(days.at(-1)?.day ?? period.last);
  sheet.heading(
    { title: t('report.sources.title'), note: t('report.sources.note', { date }) },
    SOURCE_GAP + LEAST_ROOM,
  );

  for (const summary of sources.filter(({ hotels }) => hotels > 0)) {
    sheet.y += SOURCE_GAP;
    sheet.makeRoom(LEAST_ROOM);
    drawName(sheet, summary, !hotel);
    drawFigures(sheet, summary);
    if (summary.findings.length > 0) drawFindings(sheet, summary, !hotel);
    else sheet.paragraph(t('report.sources.nothingFound'));
    if (summary.unlisted > 0)
      sheet.paragraph(t('report.sources.moreFaults', { count: summary.unlisted }), NOTE);
    drawNotMeasured(sheet, summary, !hotel);
  }

  sheet.y += SOURCE_GAP;
  const absent = sources
    .filter(({ hotels }) => hotels === 0)
    .map(({ source }) => isolate(t(`sources.${source}`)));
  if (absent.length > 0) sheet.paragraph(t('report.sources.absent', { sources: absent.join(', ') }), NOTE);
}
