import { sql } from 'kysely';
import type { Connector } from '#server/engine/connector.ts';
import { json } from '#server/platform/database/sql.ts';
import { windowOf } from '#server/scoring/measures.ts';
import { readFalsePositiveDays } from './findings.ts';
import { levelsOf, type FirewallDay } from './levels.ts';

/** Reads at most 30 rows a firewall, however many lines it logged. */
export const readLevels: Connector['readLevels'] = async (db, hotels, calendar) => {
  const windows = hotels.flatMap(({ sites, asOf }) => {
    const { first, last } = windowOf({ asOf, calendar });
    return sites.map(({ id }) => ({ site_id: id, first, last }));
  });
  const { rows } = await sql<FirewallDay>`
    select site_id as "siteId", day, alert, critical, error, warning
    from jsonb_to_recordset(${json(windows)}) as windows(site_id integer, first date, last date)
    join fortinet_days using (site_id)
    where day between first and last`.execute(db);

  const daysBySite = new Map(windows.map(({ site_id }): [number, FirewallDay[]] => [site_id, []]));
  for (const row of rows) daysBySite.get(row.siteId)?.push(row);
  for (const { site_id, day, level } of await readFalsePositiveDays(db, hotels, calendar)) {
    const heard = daysBySite.get(site_id)?.find((firewallDay) => firewallDay.day === day);
    if (heard) heard[level] -= 1;
  }

  return new Map(
    hotels.map(({ hotelId, sites, asOf, size }) => {
      const firewallDays = sites.flatMap(({ id }) => daysBySite.get(id) ?? []);
      return [hotelId, levelsOf({ firewallDays }, { asOf, calendar, size })];
    }),
  );
};
