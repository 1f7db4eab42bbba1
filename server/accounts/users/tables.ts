import type { Generated } from 'kysely';
import type { Language } from '#contract/fields.ts';
import type { Role } from '#contract/roles.ts';
import type { Day } from '#server/platform/time/calendar.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    users: {
      id: Generated<number>;
      uid: string;
      firstname: string;
      lastname: string;
      email: string;
      role: Role;
      access_ends_on: Day | null;
      decider_narrowed_at: Date | null;
      is_active: boolean;
      has_all_hotels: boolean;
      /** Null until the user or an admin chooses one. */
      language: Language | null;
      last_language: Generated<Language>;
      created_at: Date;
      deleted_at: Date | null;
    };
    /** Every user, whoever asks. Named `users` in a query, it also serves the conditions in rights.ts. */
    user_directory: { id: number; name: string; is_enabled: boolean; role: Role; has_all_hotels: boolean };
    former_users: { id: Generated<number>; user_id: number; until: Date; name: string; email: string };
    /** Every user's former and present names, whoever asks. */
    user_names: { user_id: number; nth: number | null; until: Date | null; name: string; email: string };
    user_hotels: { user_id: number; property_id: number };
    user_tags: { user_id: number; tag: string; key: string };
    granted_hotels: { user_id: number; property_id: number };
  }
}
