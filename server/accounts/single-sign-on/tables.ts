import type { Identity } from './provider.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    sign_on_identities: Pick<Identity, 'issuer' | 'subject'> & { user_id: number };
  }
}
