export interface IdentityTable {
  issuer: string;
  subject: string;
  user_id: number;
}

declare module '#server/database/database.ts' {
  interface Tables {
    sign_on_identities: IdentityTable;
    sign_on_codes: { hash: string; user_id: number; challenge: string; expires_at: Date };
  }
}
