import type { Generated } from 'kysely';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    finding_views: { id: Generated<number>; user_id: number; name: string; query: string };
  }
}
