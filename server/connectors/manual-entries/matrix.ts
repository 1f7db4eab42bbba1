import type { QueryOf } from '#contract/call.ts';
import type { listManualSites, ManualGroup, ManualSite } from '#contract/calls/manual-entries.ts';
import { userName } from '#server/accounts/users/user-name.ts';
import type { Database } from '#server/platform/database/database.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { openExemptions, readManualGroups } from './queries.ts';
import { hasExpired } from './validity.ts';

const readToggles = (db: Database, hotelIds: number[]) =>
  db
    .selectFrom('manual_toggles')
    .leftJoin('user_directory', 'user_directory.id', 'set_by')
    .select(['property_id', 'group_id', 'is_on', 'set_at', 'valid_until', 'name as author'])
    .where(isAnyOf('property_id', hotelIds))
    .execute();

const readExemptions = (db: Database, hotelIds: number[]) =>
  openExemptions(db, hotelIds)
    .select(['property_id', 'group_id', 'reason', 'started_at', userName<string>('started_by').as('by')])
    .execute();

/** Returns how to get a value for each of a hotel's cells, by group name. A cell with none is left out. */
function cellsOf<Row extends { property_id: number; group_id: number }>(groups: ManualGroup[], rows: Row[]) {
  const byCell = new Map(rows.map((row) => [`${row.property_id} ${row.group_id}`, row]));
  return <Value>(hotelId: number, valueOf: (row?: Row) => Value | undefined): Record<string, Value> =>
    Object.fromEntries(
      groups.flatMap(({ pid, name }) => {
        const value = valueOf(byCell.get(`${hotelId} ${pid}`));
        return value === undefined ? [] : [[name, value]];
      }),
    );
}

const unlessEmpty = <Cells extends object>(cells: Cells) =>
  Object.keys(cells).length > 0 ? cells : undefined;

export async function readMatrix(db: Database, request: QueryOf<typeof listManualSites>, today: Day) {
  const unsold = db.selectFrom('properties').select(['id', 'name']).where('status', '!=', 'sold');
  const { rows: hotels, total } = await page(unsold, request, {
    search: ['name'],
    sorts: { name: sortKey('name'), pid: 'id' },
    defaultSort: 'name',
    tieBreak: ['id'],
  });
  const hotelIds = hotels.map(({ id }) => id);
  const { groups } = await readManualGroups(db);
  const toggles = cellsOf(groups, await readToggles(db, hotelIds));
  const exemptions = cellsOf(groups, await readExemptions(db, hotelIds));

  const sites = hotels.map(({ id, name }): ManualSite => ({
    pid: id,
    name,
    sites_json: toggles(id, (row) => row !== undefined && row.is_on && !hasExpired(row.valid_until, today)),
    set_by: toggles(id, (row) => row && { name: row.author, at: row.set_at.toISOString() }),
    valid_until: unlessEmpty(toggles(id, (row) => row?.valid_until ?? undefined)),
    not_applicable: unlessEmpty(
      exemptions(id, (row) => row && { reason: row.reason, by: row.by, at: row.started_at.toISOString() }),
    ),
  }));
  return { sites, total };
}
