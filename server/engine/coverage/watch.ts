import { sql } from 'kysely';
import { isManual, sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { expectedSources, namedSources } from '#server/scoring/coverage.ts';
import type { Readings } from '#server/scoring/types.ts';

/** When each source last arrived at a hotel, in ISO 8601. One that never did is absent. */
type Arrivals = Partial<Record<SourceId, string>>;

/** What should be watched across the whole group, and what is. */
export interface Watch {
  named: SourceId[];
  expected: SourceId[];
  /** By hotel id. */
  arrivals: Record<number, Arrivals>;
}

/** The readings behind the newest records, less their measures, which are the bulk of them. */
const readScoredHotels = (db: Database) =>
  db
    .selectFrom('daily_records as record')
    .innerJoin('daily_inputs as inputs', (join) =>
      join.onRef('inputs.property_id', '=', 'record.property_id').onRef('inputs.day', '=', 'record.day'),
    )
    .innerJoin('properties', 'id', 'record.property_id')
    .select([
      'record.property_id',
      'status',
      sql<Readings>`(
        select jsonb_object_agg(key, value || '{"measures": {}}') from jsonb_each(inputs.readings)
      )`.as('readings'),
    ])
    .where('record.day', '=', sql<Day>`(select max(day) from daily_records)`)
    .execute();

const readVendorArrivals = (db: Database) =>
  db
    .selectFrom('readings')
    .select(['property_id', 'source', sql<string>`reading ->> 'arrivedAt'`.as('arrivedAt')])
    .execute();

async function readWatch(db: Database): Promise<Watch> {
  const [{ model }, scored, held] = await Promise.all([
    currentModel(db),
    readScoredHotels(db),
    readVendorArrivals(db),
  ]);
  const arrivals: Watch['arrivals'] = {};
  for (const { property_id, source, arrivedAt } of held) (arrivals[property_id] ??= {})[source] = arrivedAt;
  // Manual entries are held nowhere, but read as each record is written.
  for (const { property_id, readings } of scored) {
    for (const source of sourcesIn(readings).filter(isManual))
      (arrivals[property_id] ??= {})[source] = readings[source]?.arrivedAt;
  }

  const voters = scored.filter(({ status }) => status === 'open').map(({ readings }) => readings);
  return { named: namedSources(model), expected: expectedSources(model, voters), arrivals };
}

/** It holds every hotel whoever asks, since the majority is the whole group's. Look up only the caller's in it. */
export const watchOf = (cache: Cache): Promise<Watch> => cache.get('watch', (db) => readWatch(db));

/** The expected sources that never arrived at this hotel. A stale one is not among them. */
export const missingSources = ({ expected, arrivals }: Watch, hotelId: number): SourceId[] =>
  expected.filter((source) => !arrivals[hotelId]?.[source]);
