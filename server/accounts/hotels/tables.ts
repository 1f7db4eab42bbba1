import type { Generated } from 'kysely';
import type { HotelStatus } from '#contract/calls/properties.ts';
import type { Tags } from '#contract/tags.ts';
import type { JsonWithDefault } from '#server/platform/database/database.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    properties: {
      id: Generated<number>;
      code: string;
      name: string;
      color: string;
      address: string;
      is_visible: Generated<boolean>;
      tags: JsonWithDefault<Tags>;
      /** Kept by a trigger. */
      tag_keys: Generated<string[]>;
      status: Generated<HotelStatus>;
      expected_machines: number | null;
      thumbnail_version: string | null;
      created_at: Date;
      updated_at: Date;
    };
    former_hotels: {
      id: Generated<number>;
      property_id: number;
      until: Date;
      name: string;
      code: string;
      status: HotelStatus;
    };
    thumbnails: { property_id: number; media_type: string; bytes: Uint8Array };
  }
}
