import type { StoredDay } from '#server/features/explanations/stored-days.ts';
import type { Readings, ScoringModel } from '#server/scoring/types.ts';

/** What one day's records were computed from. */
export interface Snapshot {
  at: Date;
  model: ScoringModel;
  readings: Map<number, Readings>;
}

/** Null for no records. One day's records are written together, so they share their time and model. */
export function snapshotOf(records: StoredDay[]): Snapshot | null {
  const [first] = records;
  if (!first) return null;
  const readings = new Map(records.map((record) => [record.hotelId, record.readings]));
  return { at: first.writtenAt, model: first.model, readings };
}
