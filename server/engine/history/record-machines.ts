// Writes differences to the machines' history, always under the scores' lock.
import { sql, type Expression } from 'kysely';
import type { VendorId } from '#contract/catalogue/index.ts';
import type { LedgerWrite } from '#server/engine/findings/ledger.ts';
import type { MachineFacts } from '#server/engine/inventory.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { MACHINE_FACTS, machineDifference } from './machine-difference.ts';

/** In the words of the index. */
const isOpen = sql<boolean>`coalesce(closed_at, 'infinity') = 'infinity'`;

function readOpenSpells(db: Database, source: VendorId, hotelIds: number[]) {
  const spells = db
    .selectFrom('machine_spells')
    .select(['id', ...MACHINE_FACTS])
    .where(sql<boolean>`property_id = properties.id`)
    .where('source', '=', source)
    .where(isOpen);
  // One JSON value a hotel, which the drivers read several times faster than its rows.
  const asJson = sql<
    (MachineFacts & { id: number })[]
  >`(select coalesce(json_agg(spell), '[]') from ${spells} spell)`;
  return db
    .selectFrom('properties')
    .select(['id', asJson.as('open')])
    .where(isAnyOf('id', hotelIds))
    .where('status', '!=', 'sold')
    .orderBy('id')
    .execute();
}

/** Another server's clock may be a little ahead, and a spell must not close before it opened. */
const closeSpells = ({ trx, at }: LedgerWrite, condition: Expression<boolean>) =>
  trx
    .updateTable('machine_spells')
    .set({ closed_at: sql`greatest(${at}, opened_at)` })
    .where(condition)
    .where(isOpen)
    .execute();

/** Writes the difference between these hotels' open spells and the machines that the source now reports there. */
export async function recordMachines(
  write: LedgerWrite,
  source: VendorId,
  hotelIds: number[],
  machinesAt: (hotelId: number) => MachineFacts[],
): Promise<void> {
  const hotels = await readOpenSpells(write.trx, source, hotelIds);
  const differences = hotels.map(({ id, open }) => ({ id, ...machineDifference(open, machinesAt(id)) }));

  const closedIds = differences.flatMap(({ closed }) => closed.map(({ id }) => id));
  if (closedIds.length > 0) await closeSpells(write, isAnyOf('id', closedIds));
  await insertMany(
    write.trx,
    'machine_spells',
    differences.flatMap(({ id, opened }) =>
      opened.map((facts) => ({ ...facts, property_id: id, source, opened_at: write.at })),
    ),
  );
}

export async function retireMachines(write: LedgerWrite, hotelIds: number[]): Promise<void> {
  if (hotelIds.length > 0) await closeSpells(write, isAnyOf('property_id', hotelIds));
}
