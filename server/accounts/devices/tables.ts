import type { Generated } from 'kysely';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    devices: {
      id: Generated<number>;
      user_id: number;
      token_id: number | null;
      browser: string | null;
      system: string | null;
      computer: string | null;
      app_version: string | null;
      last_seen_at: Date;
    };
  }
}
