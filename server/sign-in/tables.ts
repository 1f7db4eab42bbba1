import type { Generated } from 'kysely';

declare module '#server/database/database.ts' {
  interface Tables {
    sign_in_codes: { user_id: number; hash: string; tries: Generated<number>; expires_at: Date };
    rate_limits: { key: string; count: number; resets_at: Date };
  }
}
