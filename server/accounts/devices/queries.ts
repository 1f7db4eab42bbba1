import { sql } from 'kysely';
import { isBelowMinimum, type MinimumApp } from '#contract/app-version.ts';
import type { QueryOf } from '#contract/call.ts';
import type { Device, listDevices } from '#contract/calls/devices.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import type { Database } from '#server/platform/database/database.ts';
import { labelled } from '#server/platform/database/label-search.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';

/** The database cannot compare versions, and there are few of them. */
async function versionsBelow(db: Database, minimum: MinimumApp | null): Promise<string[]> {
  if (!minimum) return [];
  const rows = await db.selectFrom('devices').select('app_version').distinct().execute();
  return rows.flatMap(({ app_version }) => app_version ?? []).filter((each) => isBelowMinimum(each, minimum));
}

const fullName = sql<string>`(firstname || ' ' || lastname)`;

/** With `hotels`, only those of the users whose list or tags name one of them. */
export async function readDevices(
  db: Database,
  request: QueryOf<typeof listDevices>,
  { minimum, hotels }: { minimum: MinimumApp | null; hotels?: HotelRights },
) {
  const below = await versionsBelow(db, minimum);
  const all = db
    .selectFrom('devices')
    .innerJoin('users', 'users.id', 'user_id')
    .selectAll('devices')
    .select([fullName.as('name'), 'email'])
    .where('deleted_at', 'is', null);
  const holders = db.selectFrom('granted_hotels').select('user_id');
  const devices = hotels ? all.where('users.id', 'in', holders.where(isAmong('property_id', hotels))) : all;

  const { rows, total } = await page(devices, request, {
    search: [
      (text) => sql`strpos(fold(${fullName}), fold(${text})) > 0`,
      'email',
      'computer',
      'system',
      'browser',
      'app_version',
      labelled(sql`browser is null`, (t) => t('devices.desktopApp')),
      labelled(isAnyOf('app_version', below), (t) => t('devices.belowMinimum')),
    ],
    sorts: {
      user: sql`sort_key(${fullName}) collate "C"`,
      computer: sortKey('computer'),
      system: sortKey('system'),
      app_version: sortKey('app_version'),
      last_seen_at: 'last_seen_at',
    },
    defaultSort: '-last_seen_at',
    tieBreak: ['devices.id'],
  });

  const toDevice = (row: (typeof rows)[number]): Device => ({
    pid: row.id,
    user: { pid: row.user_id, name: row.name, email: row.email },
    browser: row.browser,
    system: row.system,
    computer: row.computer,
    app_version: row.app_version,
    is_below_minimum: minimum && row.app_version ? isBelowMinimum(row.app_version, minimum) : null,
    last_seen_at: row.last_seen_at.toISOString(),
  });
  return { devices: rows.map(toDevice), total };
}
