// A hotel's readings of one day, split into an outline that many days share and the numbers that are this day's own.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { Decoder, Encoder } from '@msgpack/msgpack';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import type { Reading, Readings } from '#server/scoring/types.ts';
import { packMeasures, unpackMeasures, type PackedMeasures } from './pack-measures.ts';

interface SourceOutline extends Omit<Reading, 'measures' | 'figures' | 'arrivedAt' | 'staleAt'> {
  /** Both in the order of their numbers. */
  criteria: string[];
  figures: string[];
  staleAfterMs?: number;
  /** As of the record's writing. Only SQL reads it, which cannot see the time of arrival. */
  wasStale: boolean;
}

export type Outline = Partial<Record<SourceId, SourceOutline>>;

/** The arrival is in milliseconds from the day's start in UTC. */
type SourceNumbers = [arrival: number, figures: number[], measures: PackedMeasures];

const [encoder, decoder] = [new Encoder(), new Decoder()];

/** By default each call would take 16 kB, for some 300 bytes. */
const SMALL = { chunkSize: 1024 };

/** A jsonb column keeps no order of keys, so the numbers follow one of their own. */
const sortedEntries = <Key extends string, Value>(record: Partial<Record<Key, Value>>) =>
  (Object.entries(record) as [Key, Value | undefined][])
    .filter((entry): entry is [Key, Value] => entry[1] !== undefined)
    .toSorted(([one], [other]) => (one < other ? -1 : 1));

function columnsOf<Value>(record: Record<string, Value>): [names: string[], values: Value[]] {
  const entries = sortedEntries<string, Value>(record);
  return [entries.map(([name]) => name), entries.map(([, value]) => value)];
}

function recordOf<Value>(names: string[], values: Value[]): Record<string, Value> {
  const record: Record<string, Value> = {};
  names.forEach((name, index) => (record[name] = values[index] as Value));
  return record;
}

export function packReadings(readings: Readings, day: Day, writtenAt: Date) {
  const outline: Outline = {};
  const numbers = sortedEntries(readings).map(([source, reading]): SourceNumbers => {
    const { measures, figures, arrivedAt, staleAt, ...rest } = reading;
    const [criteria, measureValues] = columnsOf(measures);
    const [figureNames, figureValues] = columnsOf(figures);
    const arrival = Date.parse(arrivedAt);
    outline[source] = {
      ...rest,
      criteria,
      figures: figureNames,
      ...(staleAt && { staleAfterMs: Date.parse(staleAt) - arrival }),
      wasStale: isStale(reading, writtenAt),
    };
    return [arrival - Date.parse(day), figureValues, packMeasures(measureValues, day)];
  });
  return { outline, numbers: deflateRawSync(encoder.encode(numbers), SMALL) };
}

export function unpackReadings(outline: Outline, bytes: Uint8Array, day: Day): Readings {
  const numbers = decoder.decode(inflateRawSync(bytes, SMALL)) as SourceNumbers[];
  const dayStart = Date.parse(day);
  const readings: Readings = {};
  sortedEntries(outline).forEach(([source, sourceOutline], index) => {
    const { criteria, figures, staleAfterMs, wasStale: _, ...rest } = sourceOutline;
    const [arrival, figureValues, measures] = numbers[index] as SourceNumbers;
    const timeAfter = (ms: number) => new Date(dayStart + arrival + ms).toISOString();
    const reading: Reading = {
      measures: recordOf(criteria, unpackMeasures(measures, day)),
      figures: recordOf(figures, figureValues),
      arrivedAt: timeAfter(0),
      ...rest,
    };
    if (staleAfterMs !== undefined) reading.staleAt = timeAfter(staleAfterMs);
    readings[source] = reading;
  });
  return readings;
}
