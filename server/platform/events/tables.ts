import type { Generated } from 'kysely';
import type { Json } from '#server/platform/database/database.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    events: {
      id: Generated<number>;
      type: string;
      payload: Json<unknown>;
      emitted_at: Date;
      handler: string;
      recipient: number;
      is_claimed: Generated<boolean>;
    };
  }
}
