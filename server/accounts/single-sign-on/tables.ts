import type { Identity } from './provider.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    sign_on_identities: Pick<Identity, 'issuer' | 'subject'> & { user_id: number };
    sign_on_codes: { hash: string; user_id: number; challenge: string; expires_at: Date };
  }
}
