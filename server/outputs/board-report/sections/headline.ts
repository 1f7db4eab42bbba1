import { totalOf } from '#contract/breakdown.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS } from '#server/outputs/reports/pdf/style.ts';
import type { BoardReport } from '../data/gather.ts';
import { changeBetween, toTenths } from '../data/movement.ts';
import { below, drawText, type Area } from '../pdf/layout.ts';

const SIZES = [20, 19, 18, 17, 16];

type Words = Pick<Sheet, 't' | 'format'>;
type Facts = Pick<BoardReport, 'standing' | 'movement' | 'span'> & { target: number | null };

/** Whether changes in what is measured make up most of the move, or hide a fall behind a score that stood still. */
function isMostlyMeasuring({ movement, standing: { change } }: Facts): boolean {
  if (!movement || change === null) return false;
  const measuring = toTenths(totalOf(movement.measuring));
  return change === 0 ? measuring > 0 : measuring / change > 0.5;
}

function wordMove({ t, format }: Words, { score, start, change }: Facts['standing']): string {
  const values = { score: format.tenths(score), start: format.tenths(start?.score ?? null) };
  if (change === null) return t('board.headline.is', values);
  if (change === 0) return t('board.headline.held', values);
  return t(change > 0 ? 'board.headline.rose' : 'board.headline.fell', values);
}

/** One sentence. What would make the score mislead comes before the target. */
export function wordHeadline(words: Words, facts: Facts): string {
  const { t, format } = words;
  const { standing, span, target } = facts;
  const end = { date: format.date(span.last) };
  if (standing.counted === 0) return t('board.headline.noHotel', end);
  if (standing.score === null) return t('board.headline.noScore', end);
  if (standing.isProvisional)
    return t('board.headline.provisional', { score: format.tenths(standing.score) });

  const move = wordMove(words, standing);
  if (isMostlyMeasuring(facts)) return t('board.headline.measuring', { move });
  const lead = changeBetween(target, standing.score);
  if (lead === null) return t('board.headline.alone', { move });
  const values = { move, target: format.number(target) };
  return t(lead < 0 ? 'board.headline.belowTarget' : 'board.headline.onTarget', values);
}

/** A mean hides a few hotels in trouble, so they are named beside it. */
function wordAlarms(
  { t }: Words,
  { exposures: { capped, urgent, overdue, unwatched } }: BoardReport,
): string[] {
  return Object.entries({ capped, urgent, overdue, unwatched })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => t(`board.alarms.${name}`, { count }));
}

export function drawHeadline(sheet: Sheet, area: Area, report: BoardReport): Area {
  const { t, format } = sheet;
  const headline = wordHeadline(sheet, { ...report, target: report.trends.target });
  // Somewhat smaller type is better than a second line with one word on it.
  const fitsOneLine = (size: number) => sheet.widthOf(headline, { size, bold: true }) <= area.width;
  const rest = drawText(sheet, area, headline, { size: SIZES.find(fitsOneLine) ?? SIZES[0], bold: true });
  const alarms = wordAlarms(sheet, report);
  const sentences = [
    alarms.length > 0 &&
      t('board.alarms.line', { date: format.date(report.span.last), alarms: alarms.join(', ') }),
    !report.hasLedger && t('board.alarms.noLedger'),
  ].filter(Boolean);
  if (sentences.length === 0) return below(rest, 10);

  const { capped, urgent } = report.exposures;
  const color = capped + urgent > 0 ? COLORS.bad : COLORS.warning;
  return below(drawText(sheet, below(rest, 2), sentences.join(' '), { size: 10, color }), 10);
}
