import type { Generated } from 'kysely';
import type { VendorId } from '#contract/catalogue/index.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    sites: {
      id: Generated<number>;
      source: VendorId;
      /** The vendor's id for the site. */
      external_id: string;
      name: string;
      is_healthy: Generated<boolean>;
      is_listed: Generated<boolean>;
      is_guest: Generated<boolean>;
      property_id: number | null;
      sealed_key: string | null;
      arrived_at: Date | null;
    };
  }
}
