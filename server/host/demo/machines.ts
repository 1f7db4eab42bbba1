import type { Selectable } from 'kysely';
import type { VendorId } from '#contract/catalogue/index.ts';
import { machineDifference } from '#server/engine/history/machine-difference.ts';
import type { MachineSpellsTable } from '#server/engine/history/tables.ts';
import type { MachineFacts } from '#server/engine/inventory.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';

type Spell = Omit<Selectable<MachineSpellsTable>, 'id'>;

/** Keeps the machines' history by its real rules, but in memory, so that a year of it is written only once. */
export function createMemoryMachines() {
  const all: Spell[] = [];
  const open = new Map<string, Spell[]>();

  function record(hotelId: number, source: VendorId, machines: MachineFacts[], at: Date) {
    const before = open.get(`${hotelId} ${source}`) ?? [];
    const { opened, closed } = machineDifference(before, machines);
    if (opened.length === 0 && closed.length === 0) return;

    for (const spell of closed) spell.closed_at = at;
    const added = opened.map((facts) => ({
      ...facts,
      property_id: hotelId,
      source,
      opened_at: at,
      closed_at: null,
    }));
    all.push(...added);
    open.set(`${hotelId} ${source}`, [...before.filter(({ closed_at }) => !closed_at), ...added]);
  }

  return { record, store: (trx: Transaction) => insertMany(trx, 'machine_spells', all) };
}
