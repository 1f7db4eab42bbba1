import type { Generated } from 'kysely';

export interface IncidentValues {
  category: string;
  type: string | null;
  occurred_at: Date;
  is_false_positive: boolean;
  data: string;
}

interface Incident extends IncidentValues {
  site_id: number;
  key: string;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    incidents: Incident & { id: Generated<number> };
    edited_incidents: Incident;
    incident_deliveries: {
      id: Generated<number>;
      generation: number | null;
      restores_deleted: boolean;
      last_listed_id: number | null;
    };
    staged_incidents: { id: Generated<number>; delivery_id: number | null; site: string; incidents: string };
  }
}
