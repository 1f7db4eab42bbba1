import { wordCapCause, wordCriterion } from '#contract/explanation-words.ts';
import { DASH } from '#server/outputs/reports/pdf/format.ts';
import { isolate } from '#server/outputs/reports/pdf/runs.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { COLORS, NOTE } from '#server/outputs/reports/pdf/style.ts';
import { isUnwatched } from '../data/exposures.ts';
import type { BoardReport } from '../data/gather.ts';
import type { BoardHotel } from '../data/hotels.ts';
import { drawCards, SMALL_CARDS, type Card } from '../pdf/cards.ts';
import { below, drawGap, drawRule, drawText, drawTitle, type Area } from '../pdf/layout.ts';

const ROW_HEIGHT = 28;
const REST_HEIGHT = 26;
const MOST_HOTELS = 5;
const MOST_NAMES = 2;

function cardsOf({ t, format }: Sheet, { exposures, standing, hasLedger }: BoardReport): Card[] {
  const known = {
    capped: standing.scored > 0,
    urgent: hasLedger,
    overdue: hasLedger,
    unwatched: standing.counted > 0,
  };
  const tones = { capped: 'bad', urgent: 'bad', overdue: 'warning', unwatched: 'warning' } as const;
  return (['capped', 'urgent', 'overdue', 'unwatched'] as const).map((name) => {
    const label = t(`board.exposures.${name}.label`);
    // With nothing watched, no finding is no news.
    if (!known[name] || (exposures[name] === 0 && standing.scored === 0))
      return { label, value: DASH, detail: t('board.notKnown') };
    return {
      label,
      value: format.number(exposures[name]),
      detail: t(`board.exposures.${name}.detail`, { count: exposures[name] }),
      tone: exposures[name] > 0 ? tones[name] : 'plain',
    };
  });
}

function wordTroubles({ t, format }: Sheet, hotel: BoardHotel): string {
  const { cap, capSource, urgent, firstUrgent, overdue, score, coverage } = hotel;
  const troubles = [
    cap !== null && t('board.troubles.capped', { cause: wordCapCause(t, capSource), cap }),
    cap === null && firstUrgent && wordCriterion(t, firstUrgent),
    urgent > 0 && t('board.troubles.urgent', { count: urgent }),
    isUnwatched(hotel) &&
      (score === null
        ? t('board.troubles.unscored')
        : t('board.troubles.provisional', { coverage: format.score(coverage) })),
    overdue > 0 && t('board.troubles.overdue', { count: overdue }),
  ];
  return troubles.filter(Boolean).join(' · ');
}

/** Unwatched hotels have no findings to rank them by, so a few are named even here. */
function wordRest({ t }: Sheet, hotels: BoardHotel[]): string {
  const more = t('board.exposures.more', { count: hotels.length });
  const unwatched = hotels.filter(isUnwatched);
  if (unwatched.length === 0) return more;
  const named = unwatched
    .slice(0, MOST_NAMES)
    .map(({ name }) => isolate(name))
    .join(', ');
  const count = unwatched.length - MOST_NAMES;
  const names = count > 0 ? t('report.stale.andMore', { names: named, count }) : named;
  return `${more} ${t('board.exposures.moreUnwatched', { names })}`;
}

function drawWorstHotels(sheet: Sheet, area: Area, hotels: BoardHotel[]): Area {
  const room = Math.floor((area.height - REST_HEIGHT) / ROW_HEIGHT);
  const shown = hotels.slice(0, Math.min(MOST_HOTELS, room));
  let row = area;
  for (const hotel of shown) {
    const color = hotel.cap !== null || hotel.urgent > 0 ? COLORS.bad : COLORS.warning;
    const line = (top: number) => ({ x: row.x + 10, y: row.y + top, width: row.width - 10, lines: 1 });
    sheet.doc.roundedRect(row.x, row.y + 5, 2.5, ROW_HEIGHT - 10, 1).fill(color);
    sheet.write(hotel.name, line(3.5), { size: 8.5, bold: true });
    sheet.write(wordTroubles(sheet, hotel), line(15), { ...NOTE, size: 7.5 });
    row = below(row, ROW_HEIGHT);
    drawRule(sheet, row);
  }
  const rest = hotels.slice(shown.length);
  return rest.length > 0 ? drawText(sheet, below(row, 4), wordRest(sheet, rest), NOTE) : row;
}

export function drawExposures(sheet: Sheet, whole: Area, report: BoardReport): Area {
  const { t, format } = sheet;
  const { exposures, hasLedger, standing, span, trends } = report;
  const title = t('board.exposures.title', { date: format.date(span.last) });
  let area = drawCards(sheet, drawTitle(sheet, whole, title), cardsOf(sheet, report), SMALL_CARDS);
  if (!hasLedger)
    area = drawGap(sheet, area, t('board.exposures.noLedger', { date: format.date(trends.work.whole_from) }));

  if (exposures.hotels.length > 0) return drawWorstHotels(sheet, area, exposures.hotels);
  if (standing.scored === 0) return drawGap(sheet, area, t('board.exposures.nothingWatched'));
  return hasLedger
    ? drawText(sheet, below(area, 4), t('board.exposures.none'), { color: COLORS.muted })
    : area;
}
