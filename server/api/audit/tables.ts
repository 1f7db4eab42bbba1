import type { Generated } from 'kysely';
import type { AuditEntry, AuditValues } from '#contract/calls/audit.ts';
import type { Json } from '#server/platform/database/database.ts';

interface AuditEntriesTable extends Pick<AuditEntry, 'actor' | 'via' | 'ip' | 'kind' | 'action' | 'subject'> {
  id: Generated<number>;
  at: Date;
  actor_id: number | null;
  /** Empty for an entry about an account or the whole group. */
  property_ids: Generated<number[]>;
  tag_keys: Generated<string[]>;
  before: Json<AuditValues | null>;
  after: Json<AuditValues | null>;
  searched: string;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    audit_entries: AuditEntriesTable;
  }
}
