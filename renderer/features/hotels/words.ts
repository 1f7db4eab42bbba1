import type { TFunction } from 'i18next';
import type { HeatCategory, SourceFreshness } from '#contract/calls/hotels.ts';
import { formatDateTime } from '#renderer/shared/format.ts';

export const wordFreshness = (t: TFunction, { state, arrived_at }: SourceFreshness) =>
  t(`hotelList.freshness.${state}`, { time: formatDateTime(arrived_at) });

export const wordCategory = (t: TFunction, { source, category, name }: HeatCategory) =>
  name ?? t(`categories.${source}.${category}`);
