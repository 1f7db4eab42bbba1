// Which machines a hotel had in a period, and what was known of them.
import { sql } from 'kysely';
import type { VendorId } from '#contract/catalogue/index.ts';
import { readLastInputs } from '#server/engine/daily-inputs/store.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import type { Readings } from '#server/scoring/types.ts';
import { MACHINE_FACTS } from './machine-difference.ts';

/** A machine as it was at the period's end, or when it left. */
export interface PastMachine {
  source: VendorId;
  machine: string;
  name: string;
  type: string;
  system: string;
  agentVersion: string;
  /** Null if the hotel still had it at the period's end. */
  leftAt: Date | null;
  /** Why its state is not known to be current. */
  doubt: 'source_stale' | 'not_seen' | null;
  /** In doubt, what was in order becomes null. A fault stays one, as in the ledger. */
  isEncrypted: boolean | null;
  isUpToDate: boolean | null;
  isScanned: boolean | null;
}

/** The first day from which the machines' history is whole. Null only before a server's first start is over. */
export async function readMachinesWholeFrom(db: Database): Promise<Day | null> {
  const ledger = await db.selectFrom('ledger').select('machines_whole_from').executeTakeFirst();
  return ledger?.machines_whole_from ?? null;
}

export async function setMachinesWholeFrom(db: Database, day: Day): Promise<void> {
  await db.updateTable('ledger').set({ machines_whole_from: day }).execute();
}

/** Each machine's last spell in the period. One that closed by the end has no successor, so its machine left. */
const readLastSpells = (db: Database, hotelId: number, start: Date, end: Date) =>
  db
    .selectFrom('machine_spells')
    .distinctOn(['source', 'machine'])
    .select(['source', ...MACHINE_FACTS])
    .select(sql<Date | null>`case when closed_at <= ${end} then closed_at end`.as('leftAt'))
    .where('property_id', '=', hotelId)
    .where(sql<boolean>`coalesce(closed_at, 'infinity') >= ${start}`)
    .where('opened_at', '<=', end)
    .orderBy('source')
    .orderBy('machine')
    .orderBy('id', 'desc')
    .execute();

/** Returns whether a source's data at the hotel was fresh at the end of one of these days, or at `end` if sooner. */
async function readFreshness(
  { db, calendar }: Needs<'db' | 'calendar'>,
  hotelId: number,
  days: Day[],
  end: Date,
) {
  // Today may not have its record yet.
  const byDay = new Map<Day, Readings>();
  for (const day of new Set(days)) byDay.set(day, await readLastInputs(db, hotelId, day));
  return (source: VendorId, day: Day) => {
    const reading = byDay.get(day)?.[source];
    const dayEnd = calendar.endOf(day);
    return reading !== undefined && !isStale(reading, dayEnd < end ? dayEnd : end);
  };
}

/** One hotel's, by source and the source's id. `end` is the end of a day, or for today, now. */
export async function machinesInPeriod(
  services: Needs<'db' | 'calendar'>,
  hotelId: number,
  { start, end }: { start: Date; end: Date },
): Promise<PastMachine[]> {
  const { db, calendar } = services;
  const spells = await readLastSpells(db, hotelId, start, end);
  // The record of the day on which a machine left holds an arrival that no longer had it.
  const lastDayOf = (leftAt: Date | null) =>
    leftAt ? addDays(calendar.dayOf(leftAt), -1) : calendar.dayOf(end);
  const days = spells.map(({ leftAt }) => lastDayOf(leftAt));
  const wasFresh = await readFreshness(services, hotelId, days, end);

  return spells.map((spell) => {
    const { source, machine, name, type, system, leftAt } = spell;
    const unseen = spell.is_dormant ? 'not_seen' : null;
    const doubt = wasFresh(source, lastDayOf(leftAt)) ? unseen : 'source_stale';
    const unlessDoubted = (isInOrder: boolean) => (isInOrder && doubt ? null : isInOrder);
    return {
      source,
      machine,
      name,
      type,
      system,
      agentVersion: spell.agent_version,
      leftAt,
      doubt,
      isEncrypted: unlessDoubted(spell.is_encrypted),
      isUpToDate: unlessDoubted(spell.is_up_to_date),
      isScanned: unlessDoubted(spell.is_scanned),
    };
  });
}
