// A file has room for what the screen packs into marks and hints.
import type { TFunction } from 'i18next';
import {
  CHANGE_SPANS,
  type HeatCategory,
  type HeatRow,
  type HotelRow,
  type ListedHotel,
} from '#contract/calls/hotels.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { CellValue } from '#contract/csv.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { findingCount, wordCategory, wordFreshness } from './words.ts';

const column = <Row>(title: string, value: (row: Row) => CellValue): Column<Row> => ({
  key: title,
  title,
  value,
});

const listedColumns = (t: TFunction): Column<ListedHotel>[] => [
  column(t('hotelList.columns.name'), ({ name }) => name),
  column(t('properties.fields.code'), ({ code }) => code),
  column(t('hotelList.columns.status'), ({ status }) => t(`hotelStatus.names.${status}`)),
  column(t('hotelList.hidden'), ({ is_visible }) => !is_visible),
  column(t('hotelList.columns.overall'), ({ overall }) => overall),
  column(t('marks.provisional'), ({ overall, provisional }) => (overall === null ? null : provisional)),
];

export const exportedColumns = (
  t: TFunction,
  sourceIds: SourceId[],
  tagNames: string[],
  peersBy?: string,
): Column<HotelRow>[] => [
  ...listedColumns(t),
  ...(['urgent', 'overdue'] as const).map((kind) =>
    column<HotelRow>(t(`hotelList.columns.${kind}`), (hotel) => findingCount(hotel, kind)),
  ),
  ...(['cap', 'coverage', 'agents', 'expected_machines'] as const).map((field) =>
    column<HotelRow>(t(`hotelList.columns.${field}`), (hotel) => hotel[field]),
  ),
  ...CHANGE_SPANS.map((days) =>
    column<HotelRow>(t('hotelList.columns.changeOver', { days }), (hotel) => hotel[`change_${days}`]),
  ),
  ...(peersBy
    ? [column<HotelRow>(t('hotelList.peers.by', { name: peersBy }), ({ peers }) => peers?.median)]
    : []),
  ...sourceIds.map((source) =>
    column<HotelRow>(t(`sources.${source}`), ({ sources }) => {
      const freshness = sources.find((each) => each.source === source);
      return freshness && wordFreshness(t, freshness);
    }),
  ),
  ...tagNames.map((name) => column<HotelRow>(name, ({ tags }) => tags[name])),
];

/** Each category has its state beside its score, or a stale score would pass for a current one. */
export const exportedHeatColumns = (t: TFunction, categories: HeatCategory[]): Column<HeatRow>[] => [
  ...listedColumns(t),
  ...categories.flatMap((category, index) => {
    const name = t('hotelList.pair', {
      name: t(`sources.${category.source}`),
      value: wordCategory(t, category),
    });
    return [
      column<HeatRow>(name, ({ cells }) => cells[index]?.score),
      column<HeatRow>(t('heatMap.stateOf', { name }), ({ cells }) =>
        t(`hotelList.states.${cells[index]?.state}`),
      ),
    ];
  }),
];
