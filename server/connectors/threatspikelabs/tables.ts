import type { Generated } from 'kysely';

interface Incident {
  site_id: number;
  key: string;
  category: string;
  type: string | null;
  occurred_at: Date;
  is_false_positive: boolean;
  data: string;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    incidents: Incident & { id: Generated<number> };
    staged_incidents: Incident & { generation: number };
  }
}
