import { sql } from 'kysely';
import { isManual, sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { outlineOf } from '#server/engine/daily-inputs/store.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Cache } from '#server/platform/database/cache.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { expectedSources, namedSources } from '#server/scoring/coverage.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import type { Reading, Readings } from '#server/scoring/types.ts';
import type { Arrivals } from './arrivals.ts';

/** What should be watched across the whole group, and what is. */
export interface Watch {
  /** Every source that the group has now. */
  sources: SourceId[];
  named: SourceId[];
  expected: SourceId[];
  /** By hotel id. */
  arrivals: Record<number, Arrivals>;
}

/** Which sources each of the newest records came from. */
const readScoredHotels = (db: Database) =>
  db
    .selectFrom('daily_records as record')
    .innerJoin('properties', 'id', 'record.property_id')
    .select([
      'id',
      'status',
      'written_at',
      sql<SourceId[]>`to_json(array(select jsonb_object_keys(${outlineOf('record')})))`.as('sources'),
    ])
    .where('record.day', '=', sql<Day>`(select max(day) from daily_records)`)
    .execute();

/** Without the measures, which are the bulk of a reading and have no bearing on coverage. */
const readHeldReadings = (db: Database) =>
  db
    .selectFrom('readings')
    .select([
      'property_id',
      'source',
      sql<Reading>`(reading - 'measures') || '{"measures": {}}'`.as('reading'),
    ])
    .execute();

async function readWatch(db: Database): Promise<Watch> {
  const [{ model }, scored, held] = await Promise.all([
    currentModel(db),
    readScoredHotels(db),
    readHeldReadings(db),
  ]);
  const readings: Record<number, Readings> = {};
  const arrivals: Watch['arrivals'] = {};
  function add(hotelId: number, source: SourceId, reading: Reading) {
    (readings[hotelId] ??= {})[source] = reading;
    (arrivals[hotelId] ??= {})[source] = { arrivedAt: reading.arrivedAt, staleAt: reading.staleAt };
  }

  for (const { property_id, source, reading } of held) add(property_id, source, reading);
  // Manual entries have no row in `readings`: they are read as each record is written.
  for (const { id, sources, written_at } of scored) {
    for (const source of sources.filter(isManual))
      add(id, source, { measures: {}, figures: {}, cap: NO_CAP, arrivedAt: written_at.toISOString() });
  }

  const voters = scored.filter(({ status }) => status === 'open').map(({ id }) => readings[id] ?? {});
  return {
    sources: sourcesIn(model),
    named: namedSources(model),
    expected: expectedSources(model, voters),
    arrivals,
  };
}

/** It holds every hotel whoever asks, since the majority is the whole group's. Look up only the caller's in it. */
export const watchOf = (cache: Cache): Promise<Watch> => cache.get('watch', (db) => readWatch(db));

/** The expected sources that never arrived at this hotel. A stale one is not among them. */
export const missingSources = ({ expected, arrivals }: Watch, hotelId: number): SourceId[] =>
  expected.filter((source) => !arrivals[hotelId]?.[source]);
