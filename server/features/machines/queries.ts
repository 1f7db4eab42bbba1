import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { ListedMachine, listMachines } from '#contract/calls/machines.ts';
import type { VendorId } from '#contract/catalogue/index.ts';
import type { MachineRow } from '#server/engine/inventory.ts';
import type { Needs } from '#server/engine/services.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';

export type MachineNeeds = Needs<'db' | 'connectors'>;

/** Every source's machines, at the sites that count for a hotel. */
export function selectMachines({ db, connectors }: MachineNeeds) {
  const reported = connectors.flatMap(({ calls, inventory }) =>
    inventory
      ? sql`select *, ${sql.lit(calls.source)} as source from ${inventory.selectMachines(db)} own`
      : [],
  );
  return db
    .selectFrom(
      sql<MachineRow & { source: VendorId }>`(${sql.join(reported, sql` union all `)})`.as('machines'),
    )
    .innerJoin('sites', (join) =>
      join.onRef('sites.source', '=', 'machines.source').onRef('external_id', '=', 'machines.site'),
    )
    .innerJoin('properties', 'properties.id', 'property_id')
    .select(['machines.id', 'machines.name', 'machines.source'])
    .select(['properties.id as hotel_id', 'properties.name as hotel_name'])
    .where('is_guest', '=', false)
    .where('properties.status', '<>', 'sold');
}

type Row = Omit<ListedMachine, 'hotel'> & { hotel_id: number; hotel_name: string };

export const toListedMachine = ({ id, name, source, hotel_id, hotel_name }: Row): ListedMachine => ({
  id,
  name,
  source,
  hotel: { pid: hotel_id, name: hotel_name },
});

export async function readMachines(services: MachineNeeds, request: QueryOf<typeof listMachines>) {
  const { rows, total } = await page(selectMachines(services), request, {
    search: ['machines.name'],
    sorts: { name: sortKey('machines.name'), hotel: sortKey('properties.name') },
    defaultSort: 'name',
    tieBreak: ['machines.id'],
  });
  return { machines: rows.map(toListedMachine), total };
}
