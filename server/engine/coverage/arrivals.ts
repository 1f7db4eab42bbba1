import { sql } from 'kysely';
import { entriesIn, type SourceId } from '#contract/catalogue/index.ts';
import { isStale } from '#server/scoring/coverage.ts';
import type { Freshness } from '#server/scoring/types.ts';

/** When each source last arrived at a hotel, and when it goes stale. One that never arrived is absent. */
export type Arrivals = Partial<Record<SourceId, Freshness>>;

/** Those of the hotel whose id is in this column. Manual entries have none. */
export const arrivalsAt = (hotelId: string) => sql<Arrivals>`(
  select coalesce(jsonb_object_agg(source, jsonb_strip_nulls(
    jsonb_build_object('arrivedAt', reading -> 'arrivedAt', 'staleAt', reading -> 'staleAt')
  )), '{}')
  from readings where readings.property_id = ${sql.ref(hotelId)}
)`;

export const staleAmong = (arrivals: Arrivals, now: Date): SourceId[] =>
  entriesIn(arrivals).flatMap(([source, arrival]) => (isStale(arrival, now) ? source : []));
