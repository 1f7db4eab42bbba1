import type { TFunction } from 'i18next';
import type { HeatCategory, HotelRow, SourceFreshness } from '#contract/calls/hotels.ts';
import { keysFor } from '#contract/kind-words.ts';
import { formatDateTime } from '#renderer/shared/format.ts';

export const wordFreshness = (t: TFunction, { source, state, arrived_at }: SourceFreshness) =>
  t(keysFor(source, `hotelList.freshness.${state}`), { time: formatDateTime(arrived_at) });

/** Where nothing is watched, a 0 would read as all clear. */
export const findingCount = (hotel: HotelRow, kind: 'urgent' | 'overdue') =>
  hotel[kind] === 0 && hotel.overall === null ? null : hotel[kind];

export const wordCategory = (t: TFunction, { source, category, name }: HeatCategory) =>
  name ?? (category === undefined ? t('heatMap.allChecks') : t(`categories.${source}.${category}`));

/** Away from the heading that names its source, a folded column goes by that. */
export const wordColumn = (t: TFunction, column: HeatCategory) =>
  column.category === undefined ? t(`sources.${column.source}`) : wordCategory(t, column);

export const heatColumnKey = ({ source, category }: HeatCategory) =>
  category === undefined ? source : `${source}:${category}`;
