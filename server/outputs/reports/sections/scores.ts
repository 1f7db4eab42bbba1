import { previous } from '#server/platform/time/periods.ts';
import { meanOf, SCORE_NAMES, type ScoreName } from '../data/days.ts';
import type { Report } from '../data/gather.ts';
import { DASH } from '../pdf/format.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { colorOfChange, COLORS, NOTE } from '../pdf/style.ts';
import { drawTiles, type Tile } from '../pdf/tiles.ts';

function tileOf({ t, format }: Sheet, report: Report, name: ScoreName): Tile {
  const score = meanOf(report.days.map((day) => day[name]));
  const before = meanOf(report.daysOfMonthBefore.map((day) => day[name]));
  const change = score === null || before === null ? null : score - before;
  const text = change === null ? DASH : t('report.scores.change', { points: format.change(change) });
  return {
    label: t(`axes.${name}`),
    value: format.score(score),
    detail: { text, bold: true, color: colorOfChange(change) },
    isMain: name === 'overall',
  };
}

/** What a reader must know before comparing the scores with others. */
function drawCaveats(sheet: Sheet, { days, hotel }: Report) {
  const { t, format } = sheet;
  const capped = days.filter((day) => day.isCapped).length;
  const provisional = days.filter((day) => day.isProvisional).length;
  const bonus = meanOf(days.map((day) => day.bonus));

  if (bonus) sheet.paragraph(t('report.scores.bonus', { points: format.change(bonus) }), NOTE);
  if (capped) sheet.paragraph(t('report.scores.capped', { count: capped }), { ...NOTE, color: COLORS.bad });
  if (provisional) {
    sheet.paragraph(
      t(hotel ? 'report.scores.provisional' : 'report.scores.provisionalMean', { count: provisional }),
      {
        ...NOTE,
        color: COLORS.warning,
      },
    );
  }
}

export function drawScores(sheet: Sheet, report: Report): void {
  const { t, format } = sheet;
  const before = { month: format.month(previous(report.month)) };
  const sentences = [
    t('report.scores.mean', { count: report.days.length }),
    report.today <= report.period.last && t('report.scores.running'),
    report.daysOfMonthBefore.length > 0
      ? t('report.scores.against', before)
      : t('report.scores.nothingBefore', before),
  ];

  sheet.heading({ title: t('report.scores.title'), note: sentences.filter(Boolean).join(' ') });
  drawTiles(
    sheet,
    SCORE_NAMES.map((name) => tileOf(sheet, report, name)),
    26,
  );
  drawCaveats(sheet, report);
}
