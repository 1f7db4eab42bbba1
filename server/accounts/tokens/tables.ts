import type { Generated } from 'kysely';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    tokens: {
      id: Generated<number>;
      user_id: number;
      hash: string;
      kind: 'session' | 'api';
      name: string;
      read_only: boolean;
      push_source_id: number | null;
      created_at: Date;
      last_used_at: Date | null;
      expires_at: Date;
    };
  }
}
