import { sql } from 'kysely';
import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { measureEach, shareMeasure } from '#server/scoring/measures.ts';
import type { Reading, ScoringModel } from '#server/scoring/types.ts';

/** One hotel's manual groups, by id. */
export interface ManualCells {
  on: number[];
  /** Those that would be on, had their validity not run out. */
  expired: number[];
  /** Those that are not applicable, whatever their toggles. */
  exempt: number[];
}

const NO_CELLS: ManualCells = { on: [], expired: [], exempt: [] };

/** A hotel's manual data, which is always fresh. */
export function manualReading(model: ScoringModel, cells: ManualCells, at: Date): Reading {
  const on = new Set(cells.on.map(manualGroupCriterion));
  const expired = cells.expired.map(manualGroupCriterion).toSorted();
  const notApplicable = cells.exempt.map(manualGroupCriterion).toSorted();
  const ids = model.manualEntries.categories.map(({ id }) => id).filter((id) => !notApplicable.includes(id));
  return {
    measures: measureEach(ids, (id) => shareMeasure(on.has(id) ? 1 : 0, 1)),
    cap: NO_CAP,
    figures: {},
    ...(expired.length > 0 && { expired }),
    ...(notApplicable.length > 0 && { notApplicable }),
    arrivedAt: at.toISOString(),
  };
}

/** By hotel id, for those with a toggle or with a group that is not applicable. */
async function readCells(db: Database, hotelIds: number[], day: Day) {
  const groupsIn = (state: keyof ManualCells) =>
    sql`coalesce(jsonb_agg(group_id) filter (where state = ${sql.lit(state)}), '[]') as ${sql.id(state)}`;
  const { rows } = await sql<ManualCells & { property_id: number; has_toggle: boolean }>`
    select property_id, bool_or(state <> 'exempt') as has_toggle,
      ${groupsIn('on')}, ${groupsIn('expired')}, ${groupsIn('exempt')}
    from (
      select property_id, group_id,
        case when not is_on then 'off' when valid_until < ${day} then 'expired' else 'on' end as state
      from manual_toggles
      union all select property_id, group_id, 'exempt' from manual_exemptions where ended_at is null
    ) cells
    where ${isAnyOf('property_id', hotelIds)} group by property_id`.execute(db);
  return new Map(rows.map((row) => [row.property_id, row]));
}

/** Once a manual group exists, a hotel has manual data if it has another source or any toggle set, even to off. */
export async function addManualReadings(
  db: Database,
  { model, hotels, at, day }: Pick<ScoringDay, 'model' | 'hotels' | 'at' | 'day'>,
): Promise<void> {
  if (model.manualEntries.categories.length === 0) return;

  const hotelIds = hotels.map(({ hotelId }) => hotelId);
  const cellsAt = await readCells(db, hotelIds, day);
  for (const { hotelId, readings } of hotels) {
    const cells = cellsAt.get(hotelId);
    if (cells?.has_toggle || Object.keys(readings).length > 0) {
      readings.manualEntries = manualReading(model, cells ?? NO_CELLS, at);
    }
  }
}
