import type { Database } from '#server/database/database.ts';
import { isAnyOf } from '#server/database/sql.ts';
import type { Readings, ScoringModel } from '#server/scoring/types.ts';
import type { Day } from '#server/time/calendar.ts';
import { modelOfVersion } from '#server/weights/models.ts';

/** What one day's records were computed from. */
export interface Snapshot {
  at: Date;
  model: ScoringModel;
  readings: Map<number, Readings>;
}

/** Null when none of the hotels has a record that day. */
export async function readSnapshot(db: Database, hotelIds: number[], day: Day): Promise<Snapshot | null> {
  const rows = await db
    .selectFrom('daily_records as record')
    .innerJoin('daily_inputs as inputs', (join) =>
      join.onRef('inputs.property_id', '=', 'record.property_id').onRef('inputs.day', '=', 'record.day'),
    )
    .select(['record.property_id', 'written_at', 'model_version', 'readings'])
    .where('record.day', '=', day)
    .where(isAnyOf('record.property_id', hotelIds))
    .execute();
  // A day's records are written together, so they share their time and their model.
  const [first] = rows;
  if (!first) return null;
  return {
    at: first.written_at,
    model: await modelOfVersion(db, first.model_version),
    readings: new Map(rows.map((row) => [row.property_id, row.readings])),
  };
}
