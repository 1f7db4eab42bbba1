import type { Generated } from 'kysely';

/** `operator` is whoever has the server's own computer. */
export type WayIn = 'code' | 'sso' | 'operator' | 'demo';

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
      signed_in_by: WayIn | null;
      created_at: Date;
      last_used_at: Date | null;
      /** When a person last did something. It is kept only under an idle timeout. */
      active_at: Date | null;
      expires_at: Date;
    };
  }
}
