import { isolate, leftToRight } from '#server/outputs/reports/pdf/runs.ts';
import type { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { colorOfChange, COLORS } from '#server/outputs/reports/pdf/style.ts';
import type { Cell } from '#server/outputs/reports/pdf/table.ts';
import type { BoardReport, RankedHotel } from '../data/gather.ts';
import type { Region } from '../data/regions.ts';
import { below, drawGap, drawTitle, SECTION_GAP, type Area } from '../pdf/layout.ts';
import { drawScoreTable, HEADER_HEIGHT, shortened, type ScoreRow } from '../pdf/score-table.ts';

/** The lowest lets 30 regions and the hotels with none fit. */
const ROW_HEIGHTS = { lowest: 13, ofHotel: 22, tallest: 24 };
const TITLE_ROOM = SECTION_GAP + 22;
const LOWEST_HOTELS = { least: 3, most: 5 };

const changeCell = ({ format }: Sheet, change: number | null): Cell => ({
  text: format.changeInTenths(change),
  color: colorOfChange(change),
});

const coverageCell = ({ format }: Sheet, { coverage, score, isProvisional }: Region | RankedHotel): Cell => ({
  text: format.score(coverage),
  ...(isProvisional || score === null ? { bold: true, color: COLORS.warning } : { color: COLORS.muted }),
});

function regionRow(sheet: Sheet, region: Region): ScoreRow {
  const { t, format } = sheet;
  const { scored, counted } = region;
  const hotels =
    scored < counted
      ? { text: `${format.number(scored)}/${format.number(counted)}`, color: COLORS.warning }
      : { text: format.number(counted), color: COLORS.muted };
  return {
    ...region,
    name: region.name ?? t('board.sides.untagged'),
    cells: [
      changeCell(sheet, region.change),
      changeCell(sheet, region.likeForLike.change),
      hotels,
      coverageCell(sheet, region),
    ],
  };
}

function hotelRow(sheet: Sheet, hotel: RankedHotel, { hasLedger }: BoardReport): ScoreRow {
  const countCell = (count: number, color: string): Cell => ({
    text: sheet.format.number(hasLedger ? count : null),
    color: count > 0 ? color : COLORS.muted,
  });
  const findings = [countCell(hotel.urgent, COLORS.bad), countCell(hotel.overdue, COLORS.ink)];
  return { ...hotel, cells: [changeCell(sheet, hotel.change), ...findings, coverageCell(sheet, hotel)] };
}

const hotelTitles = ({ t }: Sheet) => [
  t('board.sides.change'),
  t('board.exposures.urgent.label'),
  t('board.exposures.overdue.label'),
  t('board.sides.coverage'),
];

const rowsThatFit = ({ height }: Area, rowHeight: number) => Math.floor((height - HEADER_HEIGHT) / rowHeight);

/** As tall as the area allows, and shortened if it cannot hold them all at `leastHeight`. */
function fitted({ t }: Sheet, area: Area, all: ScoreRow[], leastHeight: number) {
  const rows = shortened(all, rowsThatFit(area, leastHeight), (count) => t('board.sides.between', { count }));
  return { rows, rowHeight: Math.min(ROW_HEIGHTS.tallest, (area.height - HEADER_HEIGHT) / rows.length) };
}

function wordNote(
  { t, format }: Sheet,
  { span, trends }: BoardReport,
  rows: { isProvisional: boolean }[],
): string {
  const sentences = [
    t('board.sides.note', { date: format.date(span.last) }),
    trends.target !== null && t('board.sides.targetNote'),
    rows.some(({ isProvisional }) => isProvisional) && t('board.sides.provisionalNote'),
  ];
  return sentences.filter(Boolean).join(' ');
}

/** In the room that the regions leave, if any. */
function drawLowestHotels(sheet: Sheet, area: Area, report: BoardReport) {
  const room = Math.min(LOWEST_HOTELS.most, rowsThatFit(below(area, TITLE_ROOM), ROW_HEIGHTS.ofHotel));
  const lowest = report.hotels.filter(({ score }) => score !== null).toReversed();
  if (Math.min(room, lowest.length) < LOWEST_HOTELS.least) return area;
  return drawScoreTable(sheet, drawTitle(sheet, below(area, SECTION_GAP), sheet.t('board.sides.lowest')), {
    titles: hotelTitles(sheet),
    rows: lowest.slice(0, room).map((hotel) => hotelRow(sheet, hotel, report)),
    rowHeight: ROW_HEIGHTS.ofHotel,
    target: report.trends.target,
  });
}

function drawRegions(sheet: Sheet, whole: Area, report: BoardReport, by: string) {
  const { t } = sheet;
  const title = leftToRight(t('board.sides.byTag', { name: isolate(by) }));
  const area = drawTitle(sheet, whole, title, wordNote(sheet, report, report.regions));
  const rows = report.regions.map((region) => regionRow(sheet, region));
  const rest = drawScoreTable(sheet, area, {
    titles: [
      t('board.sides.change'),
      t('board.likeForLike'),
      t('report.findings.hotels'),
      t('board.sides.coverage'),
    ],
    ...fitted(sheet, area, rows, ROW_HEIGHTS.lowest),
    target: report.trends.target,
  });
  return drawLowestHotels(sheet, rest, report);
}

function drawHotels(sheet: Sheet, whole: Area, report: BoardReport) {
  const { t } = sheet;
  const { by, hotels, trends } = report;
  const title = t('board.sides.hotels', { count: hotels.length });
  // Those with no score are among the exposures, and would crowd out the lowest scores here.
  const scored = hotels.filter(({ score }) => score !== null);
  if (scored.length === 0) return drawGap(sheet, drawTitle(sheet, whole, title), t('board.sides.empty'));

  const noTag = by === undefined ? '' : `${t('board.sides.noSuchTag', { name: isolate(by) })} `;
  const area = drawTitle(sheet, whole, title, noTag + wordNote(sheet, report, scored));
  const rows = scored.map((hotel) => hotelRow(sheet, hotel, report));
  return drawScoreTable(sheet, area, {
    titles: hotelTitles(sheet),
    ...fitted(sheet, area, rows, ROW_HEIGHTS.ofHotel),
    target: trends.target,
  });
}

/** The values of a tag or, where no tag divides them, the hotels themselves. */
export function drawSideBySide(sheet: Sheet, area: Area, report: BoardReport): Area {
  const { by, regions } = report;
  return by && regions.length > 0 ? drawRegions(sheet, area, report, by) : drawHotels(sheet, area, report);
}
