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
  name ?? t(`categories.${source}.${category}`);
