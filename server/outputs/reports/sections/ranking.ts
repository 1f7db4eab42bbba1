import { MEDALS, type MedalKind } from '#contract/calls/leaderboard.ts';
import type { Report } from '../data/gather.ts';
import type { RankedHotel } from '../data/ranking.ts';
import type { Sheet } from '../pdf/sheet.ts';
import { colorOfChange, COLORS, NOTE } from '../pdf/style.ts';
import { drawTable, widthFor, type TableColumn } from '../pdf/table.ts';
import { drawTiles } from '../pdf/tiles.ts';

const MEDAL_COLORS: Record<MedalKind, string> = { gold: '#d9a514', silver: '#98a1b3', bronze: '#b0703c' };
const PROVISIONAL_MARK = '*';
const TILES_ROOM = 60;
const WIDEST_CODE = 90;

const medalsOf = (row: RankedHotel, medal: MedalKind) => row[`metric_${medal}_medal`];
const rankOf = (row: RankedHotel) => `${row.metric_rank}${row.provisional ? PROVISIONAL_MARK : ''}`;

function drawOwnRank(sheet: Sheet, row: RankedHotel, outOf: number) {
  const { t, format } = sheet;
  const rank = {
    label: t('report.ranking.rank'),
    value: t('report.outOf', { part: rankOf(row), whole: outOf }),
    isMain: true,
  };
  const medals = MEDALS.map((medal) => ({
    label: t(`report.ranking.medals.${medal}`),
    value: format.number(medalsOf(row, medal)),
    mark: MEDAL_COLORS[medal],
  }));
  drawTiles(sheet, [rank, ...medals], 15);
}

function columnsOf(sheet: Sheet, rows: RankedHotel[]): TableColumn<RankedHotel>[] {
  const { t, format } = sheet;
  const codes = [t('report.ranking.code'), ...rows.map(({ code }) => code)];
  const medalColumn = (medal: MedalKind): TableColumn<RankedHotel> => ({
    title: t(`report.ranking.medals.${medal}`),
    width: 40,
    align: 'right',
    cell: (row) => {
      const count = medalsOf(row, medal);
      return count > 0 ? { text: format.number(count), bold: true } : '';
    },
  });
  return [
    { title: t('report.ranking.rank'), width: 40, cell: (row) => ({ text: rankOf(row), bold: true }) },
    { title: t('report.hotel'), cell: (row) => row.property_name },
    {
      title: t('report.ranking.code'),
      width: Math.min(WIDEST_CODE, widthFor(sheet, codes)),
      cell: (row) => ({ text: row.code, color: COLORS.muted }),
    },
    {
      title: t('report.ranking.score'),
      width: 50,
      align: 'right',
      cell: (row) => ({ text: format.fineScore(row.metric_overall_score), bold: true }),
    },
    {
      title: t('report.ranking.evolution'),
      width: 58,
      align: 'right',
      cell: (row) => {
        const evolution = row.has_evolution ? row.metric_evolution : null;
        return { text: format.evolution(evolution), color: colorOfChange(evolution) };
      },
    },
    ...MEDALS.map(medalColumn),
  ];
}

export function drawRanking(sheet: Sheet, { hotel, tags, ranking: { rows, outOf } }: Report): void {
  const { t } = sheet;
  const [first] = rows;
  const note = tags.length > 0 ? t('report.ranking.noteOfTag') : t('report.ranking.note');
  const heading = { title: t('report.ranking.title'), note };

  if (hotel) {
    sheet.heading(heading, TILES_ROOM);
    if (first) drawOwnRank(sheet, first, outOf);
    else sheet.paragraph(t('report.ranking.leftOut'));
  } else {
    drawTable(sheet, columnsOf(sheet, rows), rows, heading);
  }

  if (rows.some((row) => row.provisional))
    sheet.paragraph(`${PROVISIONAL_MARK} ${t('report.ranking.provisional')}`, NOTE);
}
