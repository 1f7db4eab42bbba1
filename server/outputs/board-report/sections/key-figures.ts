import { DASH } from '#server/outputs/reports/pdf/format.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import type { BoardReport } from '../data/gather.ts';
import { changeBetween } from '../data/movement.ts';
import { drawCards, LARGE_CARDS, type Card } from '../pdf/cards.ts';
import type { Area } from '../pdf/layout.ts';

function scoreCard({ t, format }: Sheet, { standing, span }: BoardReport): Card {
  const { score, start, change, isProvisional } = standing;
  const since = start && {
    change: format.changeInTenths(change),
    start: format.tenths(start.score),
    day: format.day(start.day),
  };
  const label = t(isProvisional ? 'board.figures.provisionalScore' : 'board.figures.score', {
    day: format.day(span.last),
  });
  if (score === null) return { label, value: DASH, detail: t('board.noScore'), tone: 'warning' };
  return {
    label,
    value: format.tenths(score),
    detail: since ? t('board.figures.since', since) : t('why.noEarlierScore'),
    tone: isProvisional ? 'warning' : 'main',
  };
}

function wordLead({ t, format }: Sheet, { standing, trends: { target } }: BoardReport): string {
  if (target === null) return t('board.figures.noTarget');
  const lead = changeBetween(target, standing.score);
  if (lead === null || standing.isProvisional) return t('board.figures.cannotJudge');
  if (lead === 0) return t('board.figures.met');
  return t(lead < 0 ? 'board.figures.short' : 'board.figures.ahead', {
    points: format.tenths(Math.abs(lead)),
  });
}

function likeForLikeCard({ t, format }: Sheet, { standing: { likeForLike } }: BoardReport): Card {
  const { change, hotels: count } = likeForLike;
  return {
    label: t('board.likeForLike'),
    value: format.changeInTenths(change),
    detail: change === null ? t('board.figures.noneThroughout') : t('board.figures.throughout', { count }),
  };
}

function censusCard({ t, format }: Sheet, { standing }: BoardReport): Card {
  const { scored, counted, coverage, isProvisional } = standing;
  return {
    label: t('board.figures.hotels'),
    value: t('report.outOf', { part: format.number(scored), whole: format.number(counted) }),
    detail: t('board.figures.coverage', { coverage: format.score(coverage) }),
    tone: isProvisional || scored === 0 || scored < counted ? 'warning' : 'plain',
  };
}

export function drawKeyFigures(sheet: Sheet, area: Area, report: BoardReport): Area {
  const { t, format } = sheet;
  const target = {
    label: t('board.target'),
    value: format.number(report.trends.target),
    detail: wordLead(sheet, report),
  };
  const cards = [scoreCard(sheet, report), target, likeForLikeCard(sheet, report), censusCard(sheet, report)];
  return drawCards(sheet, area, cards, LARGE_CARDS);
}
