import type { Database } from '#server/database/database.ts';
import { insertMany } from '#server/database/sql.ts';
import { Refusal } from '#server/problems/failure.ts';
import type { ScoreChange } from '#server/records/scorekeeper.ts';
import { groupNamed } from './groups.ts';
import { readGroups } from './queries.ts';

export interface Cell {
  hotelId: number;
  groupId: number;
}

export async function findCell(db: Database, hotelId: number, groupName: string): Promise<Cell> {
  const hotel = await db.selectFrom('properties').select('id').where('id', '=', hotelId).executeTakeFirst();
  if (!hotel) throw new Refusal(404, 'no_such_site');
  const group = groupNamed((await readGroups(db)).groups, groupName);
  if (!group) throw new Refusal(400, 'unknown_group_name', { name: groupName });
  return { hotelId, groupId: group.pid };
}

/** A toggle by the names that people know it by. Its value is null while it has never been set. */
export async function readToggle(db: Database, hotelId: number, groupName: string) {
  const { groupId } = await findCell(db, hotelId, groupName);
  const { name, is_on } = await db
    .selectFrom('properties')
    .leftJoin('manual_toggles', (join) => join.onRef('property_id', '=', 'id').on('group_id', '=', groupId))
    .select(['name', 'is_on'])
    .where('id', '=', hotelId)
    .executeTakeFirstOrThrow();
  return { name: `${name}: ${groupName}`, value: is_on };
}

export async function setToggles(
  { trx, now }: Pick<ScoreChange, 'trx' | 'now'>,
  toggles: (Cell & { isOn: boolean })[],
  userId: number | null,
): Promise<void> {
  const rows = toggles.map(({ hotelId, groupId, isOn }) => ({
    property_id: hotelId,
    group_id: groupId,
    is_on: isOn,
    set_by: userId,
    set_at: now,
  }));
  await insertMany(trx, 'manual_toggles', rows, {
    on: ['property_id', 'group_id'],
    update: ['is_on', 'set_by', 'set_at'],
  });
}

export async function unsetToggle({ trx }: ScoreChange, { hotelId, groupId }: Cell): Promise<void> {
  await trx
    .deleteFrom('manual_toggles')
    .where('property_id', '=', hotelId)
    .where('group_id', '=', groupId)
    .execute();
}
