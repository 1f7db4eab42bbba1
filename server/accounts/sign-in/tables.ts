import type { Generated } from 'kysely';
import type { Language } from '#contract/fields.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    sign_in_codes: {
      user_id: number;
      hash: string;
      tries: Generated<number>;
      expires_at: Date;
      language: Language | null;
    };
    rate_limits: { key: string; count: number; resets_at: Date };
  }
}
