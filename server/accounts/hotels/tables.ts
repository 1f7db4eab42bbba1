import type { Generated } from 'kysely';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    properties: {
      id: Generated<number>;
      code: string;
      name: string;
      color: string;
      address: string;
      is_visible: Generated<boolean>;
      thumbnail_version: string | null;
      created_at: Date;
      updated_at: Date;
    };
    thumbnails: { property_id: number; media_type: string; bytes: Uint8Array };
  }
}
