import type { Generated } from 'kysely';
import type { DisputeKind, DisputeStatus } from '#contract/calls/disputes.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import type { Day } from '#server/platform/time/calendar.ts';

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
      kind: DisputeKind;
      reason: string;
      expires_on: Day | null;
      status: Exclude<DisputeStatus, 'expired'>;
      asked_by: number;
      asked_at: Date;
      decided_by: number | null;
      decided_at: Date | null;
      note: Generated<string>;
    };
  }
}
