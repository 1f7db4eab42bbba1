import type { Generated } from 'kysely';
import type { VendorId } from '#contract/catalogue/index.ts';
import type { MachineFacts } from '#server/engine/inventory.ts';

export interface MachineSpellsTable extends MachineFacts {
  id: Generated<number>;
  property_id: number;
  source: VendorId;
  opened_at: Date;
  closed_at: Date | null;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    machine_spells: MachineSpellsTable;
  }
}
