import type { Generated } from 'kysely';
import type { DisputeKind, DisputeStatus } from '#contract/calls/disputes.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { JsonWithDefault } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** How far a decision on a false positive moved one criterion's level. */
export interface LevelChange {
  /** ISO 8601. */
  at: string;
  criterion: string;
  change: number;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    disputes: {
      id: Generated<number>;
      property_id: number;
      source: SourceId;
      finding_key: string;
      criterion: string;
      subject: string;
      detail: string;
      found_on: Day | null;
      kind: DisputeKind;
      reason: string;
      expires_on: Day | null;
      status: DisputeStatus;
      asked_by: number;
      asked_at: Date;
      decided_by: number | null;
      decided_at: Date | null;
      note: Generated<string>;
      /** The approval that a revocation replaced. Null for an old one that the audit log could not tell. */
      upheld_by: number | null;
      upheld_at: Date | null;
      upheld_note: Generated<string>;
      closed_on: Day | null;
      level_changes: JsonWithDefault<LevelChange[]>;
    };
  }
}
