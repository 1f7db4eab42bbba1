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
    /** The `admin` command's have no challenge. */
    sign_on_codes: { hash: string; user_id: number; challenge: string | null; expires_at: Date };
    rate_limits: { key: string; count: number; resets_at: Date };
  }
}
