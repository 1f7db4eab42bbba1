import { censusOf } from '#server/engine/records/census.ts';
import type { Report } from '../data/gather.ts';
import { isolate } from '../pdf/runs.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { COLORS, NOTE } from '../pdf/style.ts';

const MOST_NAMES = 20;

/** Says how many hotels the group's scores speak for, and names those that they do not. */
export function drawCensus(sheet: Sheet, { counted, today, period }: Report): void {
  if (counted.length === 0) return;

  const { t, format } = sheet;
  const { scored, total } = censusOf(counted);
  const unscored = counted.filter(({ isScored }) => !isScored);
  sheet.y += 8;
  sheet.paragraph(t('census.scored', { scored: format.number(scored), count: total }), {
    size: 13,
    bold: true,
    ...(unscored.length > 0 && { color: COLORS.warning }),
  });
  if (unscored.length === 0) return;

  const names = unscored
    .slice(0, MOST_NAMES)
    .map(({ name }) => isolate(name))
    .join(', ');
  const count = unscored.length - MOST_NAMES;
  sheet.paragraph(
    t('report.unscored', {
      date: format.date(today < period.last ? today : period.last),
      names: count > 0 ? t('report.stale.andMore', { names, count }) : names,
    }),
    NOTE,
  );
}
