import { sql } from 'kysely';
import { saveSettings } from '#server/engine/sources/settings-store.ts';
import { runSync } from '#server/engine/sources/sync.ts';
import { openServices } from '#server/host/open-services.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Services } from '#server/platform/services.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { LARGE_HOTEL, type Group } from '../groups.ts';
import { CONSOLE_TOKEN } from './console.ts';
import { addAuditEntries, addHotels, addManualEntries, addQuests, addUsers } from './entries.ts';
import { addDnsTraffic, addFirewallLogs, addIncidents } from './facts.ts';
import { addLedgerHistory } from './ledger.ts';
import { addMachineHistory } from './machines.ts';

/** Foreign keys are not checked row by row, which would take most of the time. */
const inBulk = (db: Database, load: (trx: Database) => Promise<unknown>) =>
  db.transaction().execute(async (trx) => {
    await sql`set local session_replication_role = replica`.execute(trx);
    await sql`select setseed(0.5)`.execute(trx);
    await load(trx);
  });

/** SentinelOne's facts come by a real sync. The other sources' are there already, and are said to have arrived. */
async function scoreToday(services: Services, consoleUrl: string) {
  const connector = services.connectors.find(({ calls }) => calls.source === 'sentinelOne');
  await saveSettings(services, connector, { baseUri: consoleUrl, apiKey: CONSOLE_TOKEN });
  await runSync(services, connector, new AbortController().signal);

  await services.scores.change(async ({ trx, now, arrived }) => {
    for (const source of ['fortinet', 'dnsFilter', 'threatSpikeLabs'] as const) {
      const sites = await trx.selectFrom('sites').select('id').where('source', '=', source).execute();
      await arrived(
        source,
        sites.map(({ id }) => ({ siteId: id, at: now })),
      );
    }
  });
}

/** The large hotel keeps its own records, so that each day's count of agents is that of its machines. */
function rotatedHotel(hotels: number) {
  const large = sql.lit(LARGE_HOTEL.number);
  const others = sql.lit(hotels - 1);
  const placesAfterLarge = sql`(property_id - ${large} - 1 + ${sql.lit(hotels)}) % ${sql.lit(hotels)}`;
  return sql`case when property_id = ${large} then property_id
    else (${large} + (${placesAfterLarge} + age / 7) % ${others}) % ${sql.lit(hotels)} + 1 end`;
}

/** Each past week, a hotel has what another has today. So every record is the engine's, and agrees with its inputs. */
async function copyIntoPast(
  db: Database,
  table: 'daily_records' | 'daily_inputs',
  { hotels, historyDays }: Group,
) {
  const changed = {
    property_id: rotatedHotel(hotels),
    day: sql`day - age`,
    written_at: sql`written_at - make_interval(days => age)`,
  };
  const names = Object.keys(await db.selectFrom(table).selectAll().limit(1).executeTakeFirstOrThrow());
  await sql`
    with today as materialized (select * from ${sql.table(table)})
    insert into ${sql.table(table)} (${sql.join(names.map((name) => sql.ref(name)))})
    select past.* from generate_series(${sql.lit(historyDays)}, 1, -1) age,
    lateral (select ${sql.join(names.map((name) => changed[name] ?? sql.ref(name)))} from today offset 0) past
  `.execute(db);
}

export async function buildGroup(group: Group, { env, folder, consoleUrl }) {
  const { services, close } = await openServices({ settings: readSettings(env, { data: folder }) });
  const { db, scores } = services;
  try {
    await addHotels(db, group);
    await inBulk(db, async (trx) => {
      for (const add of [addUsers, addAuditEntries, addQuests, addDnsTraffic, addIncidents, addFirewallLogs])
        await add(trx, group);
    });
    await addManualEntries(services);
    await scoreToday(services, consoleUrl);
    await inBulk(db, async (trx) => {
      await copyIntoPast(trx, 'daily_records', group);
      await copyIntoPast(trx, 'daily_inputs', group);
      await addLedgerHistory(trx, group);
      await addMachineHistory(trx);
    });
    // What three years of routine maintenance would have left.
    await sql`vacuum analyze`.execute(db);
    // Awards the medals.
    await scores.update();
  } finally {
    await close();
  }
}
