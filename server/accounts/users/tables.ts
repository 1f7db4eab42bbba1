import type { Generated } from 'kysely';
import type { Language } from '#contract/fields.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    users: {
      id: Generated<number>;
      uid: string;
      firstname: string;
      lastname: string;
      email: string;
      is_admin: boolean;
      is_active: boolean;
      has_all_hotels: boolean;
      /** Null until the user or an admin chooses one. */
      language: Language | null;
      last_language: Generated<Language>;
      created_at: Date;
      deleted_at: Date | null;
    };
    user_hotels: { user_id: number; property_id: number };
  }
}
