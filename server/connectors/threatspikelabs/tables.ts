import type { Generated } from 'kysely';

declare module '#server/database/database.ts' {
  interface Tables {
    incidents: {
      id: Generated<number>;
      site_id: number;
      key: string;
      category: string;
      type: string | null;
      occurred_at: Date;
      is_false_positive: boolean;
      data: string;
    };
  }
}
