import { sql } from 'kysely';
import { readLastInputs, unpackInputs } from '#server/engine/daily-inputs/store.ts';
import type { Database } from '#server/platform/database/database.ts';
import { weightEffect } from '#server/scoring/weight-effect.ts';

/**
 * For each hotel whose drop was told under other weights: how much more it scores today than it would under those.
 * Lowering a weight then makes up no drop, and the fix still does.
 */
export async function readGainsFromWeights(db: Database): Promise<Map<number, number>> {
  const rows = await db
    .selectFrom('told_drops as told')
    .innerJoin('daily_records as record', 'record.property_id', 'told.property_id')
    .innerJoin('daily_inputs as inputs', (join) =>
      join.onRef('inputs.property_id', '=', 'record.property_id').onRef('inputs.day', '=', 'record.day'),
    )
    .innerJoin('scoring_models as present', 'present.version', 'record.model_version')
    .innerJoin('scoring_models as former', 'former.version', 'told.version')
    .select(['told.property_id as hotelId', 'told.day as toldOn', 'former.model as formerModel'])
    .select(['present.model', 'record.day', 'outline_id', 'numbers', 'bonus', 'cap'])
    .where('record.day', '=', sql<string>`(select max(day) from daily_records)`)
    .whereRef('told.version', '!=', 'record.model_version')
    .execute();

  const gains = new Map<number, number>();
  for (const { hotelId, toldOn, formerModel, ...today } of await unpackInputs(db, rows)) {
    // A manual group that was deleted since stands as it did on the day of the drop.
    const readings = await readLastInputs(db, hotelId, toldOn);
    gains.set(hotelId, -weightEffect(today, { ...today, model: formerModel, readings }));
  }
  return gains;
}
