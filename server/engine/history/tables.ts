import type { Generated } from 'kysely';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { MachineFacts } from '#server/engine/inventory.ts';

export interface MachineSpellsTable extends MachineFacts {
  id: Generated<number>;
  property_id: number;
  source: SourceId;
  opened_at: Date;
  closed_at: Date | null;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    machine_spells: MachineSpellsTable;
  }
}
