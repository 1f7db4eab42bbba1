import { sql } from 'kysely';
import type { ListedMachine, Machine } from '#contract/calls/machines.ts';
import { SEVERITIES, type VendorId } from '#contract/catalogue/index.ts';
import { isOpen, selectSpells, toSpell } from '#server/engine/findings/spells.ts';
import type { Needs } from '#server/engine/services.ts';
import { readSource } from '#server/engine/sources/settings-store.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { selectMachines, toListedMachine, type MachineNeeds } from './queries.ts';

async function findReported(services: MachineNeeds, id: string, now: Date) {
  const row = await selectMachines(services)
    .select(['machines.type', 'system', 'is_encrypted', 'is_up_to_date', 'has_pending_actions', 'is_scanned'])
    .select(['last_seen_at', 'last_scan_at', 'arrived_at'])
    .where('machines.id', '=', id)
    .executeTakeFirst();
  if (!row?.arrived_at) return undefined;

  const arrived_at = row.arrived_at.toISOString();
  const state = {
    type: row.type,
    system: row.system,
    is_encrypted: row.is_encrypted,
    is_up_to_date: row.is_up_to_date,
    has_pending_actions: row.has_pending_actions,
    is_scanned: row.is_scanned,
    last_seen_at: row.last_seen_at?.toISOString() ?? null,
    last_scan_at: row.last_scan_at?.toISOString() ?? null,
    arrived_at,
    is_stale: isStale({ arrivedAt: arrived_at }, now),
  };
  return { ...toListedMachine(row), state };
}

/** A machine that is gone lives on in the ledger. */
async function findGone(db: Database, id: string) {
  const last = await db
    .selectFrom('findings')
    .innerJoin('properties', 'properties.id', 'property_id')
    .select(['subject as name', 'source', 'properties.id as hotel_id', 'properties.name as hotel_name'])
    .where('machine', '=', id)
    .orderBy('findings.id', 'desc')
    .limit(1)
    .$narrowType<{ source: VendorId }>()
    .executeTakeFirst();
  return last && { ...toListedMachine({ id, ...last }), state: null };
}

async function readOpenFindings(db: Database, { id, name, hotel }: ListedMachine, today: Day) {
  // Other sources know a machine only by its name, which they may give with its domain.
  const namesIt = sql<boolean>`(
    property_id = ${hotel.pid} and machine is null and starts_with(fold(subject) || '.', fold(${name}) || '.')
  )`;
  const rows = await selectSpells(db, today)
    .where(isOpen)
    .where((where) => where.or([where('machine', '=', id), namesIt]))
    .orderBy(sql`array_position(${SEVERITIES}::text[], severity)`)
    .orderBy('cap')
    .orderBy('opened_at')
    .orderBy('findings.id')
    .execute();
  return rows.map(toSpell);
}

/** A console that is reached through a local proxy has no https address, so the source's external link stands in. */
async function readConsoleUrl({ db, connectors }: MachineNeeds, { source, name }: ListedMachine) {
  const { settings } = await readSource(db, source);
  const inventory = connectors.find(({ calls }) => calls.source === source)?.inventory;
  const addresses = [inventory?.consoleUrl(settings, name), URL.parse(settings.externalWebsiteUrl ?? '')];
  return addresses.find((address) => address?.protocol === 'https:')?.href ?? null;
}

export async function readMachine(
  services: MachineNeeds & Needs<'clock' | 'calendar'>,
  id: string,
): Promise<Machine> {
  const { db, clock, calendar } = services;
  const now = clock.now();
  const machine = (await findReported(services, id, now)) ?? (await findGone(db, id));
  if (!machine) throw new Refusal(404, 'no_such_machine');

  const [findings, console_url] = await Promise.all([
    readOpenFindings(db, machine, calendar.dayOf(now)),
    readConsoleUrl(services, machine),
  ]);
  return { ...machine, console_url, findings };
}
