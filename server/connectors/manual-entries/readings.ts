import { sql } from 'kysely';
import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { measureEach, shareMeasure } from '#server/scoring/measures.ts';
import type { Reading, ScoringModel } from '#server/scoring/types.ts';

/** A hotel's manual data, which is always fresh. `switchedOn` holds the ids of the manual groups that are on. */
export function manualReading(model: ScoringModel, switchedOn: number[], at: Date): Reading {
  const on = new Set(switchedOn.map(manualGroupCriterion));
  const ids = model.manualEntries.categories.map(({ id }) => id);
  return {
    measures: measureEach(ids, (id) => shareMeasure(on.has(id) ? 1 : 0, 1)),
    cap: NO_CAP,
    figures: {},
    arrivedAt: at.toISOString(),
  };
}

/** Once a manual group exists, a hotel has manual data if it has another source or any toggle set, even to off. */
export async function addManualReadings(
  db: Database,
  { model, hotels, at }: Pick<ScoringDay, 'model' | 'hotels' | 'at'>,
): Promise<void> {
  if (model.manualEntries.categories.length === 0) return;

  const hotelIds = hotels.map(({ hotelId }) => hotelId);
  const rows = await db
    .selectFrom('manual_toggles')
    .select([
      'property_id',
      sql<number[]>`coalesce(jsonb_agg(group_id) filter (where is_on), '[]')`.as('groups'),
    ])
    .where(isAnyOf('property_id', hotelIds))
    .groupBy('property_id')
    .execute();
  const switchedOn = new Map(rows.map((row) => [row.property_id, row.groups]));

  for (const { hotelId, readings } of hotels) {
    if (switchedOn.has(hotelId) || Object.keys(readings).length > 0) {
      readings.manualEntries = manualReading(model, switchedOn.get(hotelId) ?? [], at);
    }
  }
}
