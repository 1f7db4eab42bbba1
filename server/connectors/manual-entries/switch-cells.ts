import { sql } from 'kysely';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { manualGroupNamed } from './groups.ts';
import { readManualGroups } from './queries.ts';
import { setToggles, unsetToggles } from './toggles.ts';
import { lastValidDay } from './validity.ts';

/** A manual group's toggles at these hotels, as they count today. A value is null if it was never set. */
async function readCells(db: Database, groupId: number, hotelIds: number[], today: Day) {
  const value = sql<boolean | null>`is_on and coalesce(valid_until >= ${today}, true)`;
  const rows = await db
    .selectFrom('properties')
    .leftJoin('manual_toggles', (join) => join.onRef('property_id', '=', 'id').on('group_id', '=', groupId))
    .select(['id as hotelId', 'name as hotel', value.as('value')])
    .where(isAnyOf('id', hotelIds))
    .execute();
  if (rows.length < new Set(hotelIds).size) throw new Refusal(404, 'no_such_site');
  return rows.map((row) => ({ ...row, groupId }));
}

/** Sets a manual group's toggle by hand at these hotels, or with null unsets it. Returns the previous cells. */
export async function switchCells(
  change: ScoreChange,
  hotelIds: number[],
  { key, value }: { key: string; value: boolean | null },
  { userId, today }: { userId: number; today: Day },
) {
  const group = manualGroupNamed((await readManualGroups(change.trx)).groups, key);
  if (!group) throw new Refusal(400, 'unknown_group_name', { name: key });
  if (value && group.asks_evidence) throw new Refusal(409, 'group_asks_evidence', { name: group.name });

  const cells = await readCells(change.trx, group.pid, hotelIds, today);
  if (value === null) {
    await unsetToggles(change, group.pid, hotelIds);
  } else {
    const validUntil = lastValidDay(today, group.validity_days);
    const toggles = cells.map((cell) => ({ ...cell, isOn: value, validUntil }));
    await setToggles(change, toggles, userId);
  }
  return cells;
}
