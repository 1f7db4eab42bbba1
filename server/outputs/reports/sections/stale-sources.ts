import type { Report } from '../data/gather.ts';
import type { StaleStretch } from '../data/stale-stretches.ts';
import { isolate } from '../pdf/runs.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { NOTE } from '../pdf/style.ts';
import { drawTable, type TableColumn } from '../pdf/table.ts';

const MOST_NAMES = 5;
const MOST_STRETCHES = 40;

function namesOf({ t }: Sheet, { hotelNames }: StaleStretch) {
  const names = hotelNames.slice(0, MOST_NAMES).map(isolate).join(', ');
  const count = hotelNames.length - MOST_NAMES;
  return count > 0 ? t('report.stale.andMore', { names, count }) : names;
}

/** With no stale source, this is only a note under the previous section. */
export function drawStaleSources(sheet: Sheet, { staleStretches, hotel }: Report): void {
  const { t, format } = sheet;
  if (staleStretches.length === 0) {
    sheet.paragraph(t('report.stale.none'), NOTE);
    return;
  }

  const source = {
    title: t('report.stale.source'),
    cell: (stretch: StaleStretch) => t(`sources.${stretch.source}`),
  };
  const hotels = {
    title: t('report.findings.hotels'),
    cell: (stretch: StaleStretch) => namesOf(sheet, stretch),
  };
  const dates: TableColumn<StaleStretch>[] = [
    { title: t('report.stale.days'), width: 44, align: 'right', cell: ({ days }) => format.number(days) },
    { title: t('report.stale.first'), width: 60, align: 'right', cell: ({ first }) => format.day(first) },
    { title: t('report.stale.last'), width: 60, align: 'right', cell: ({ last }) => format.day(last) },
  ];
  const heading = { title: t('report.stale.title'), note: t('report.stale.note') };
  drawTable(
    sheet,
    [...(hotel ? [source] : [{ ...source, width: 110 }, hotels]), ...dates],
    staleStretches.slice(0, MOST_STRETCHES),
    heading,
  );
  const others = staleStretches.length - MOST_STRETCHES;
  if (others > 0) sheet.paragraph(t('report.stale.more', { count: others }), NOTE);
}
