import type { Generated } from 'kysely';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    manual_groups: { id: Generated<number>; description: string };
    manual_toggles: {
      property_id: number;
      group_id: number;
      is_on: boolean;
      set_by: number | null;
      set_at: Date;
    };
  }
}
