import type { Generated } from 'kysely';
import type { AttestationStatus, FileType } from '#contract/calls/attestations.ts';
import type { Day } from '#server/platform/time/calendar.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    attestations: {
      id: Generated<number>;
      property_id: number;
      group_id: number | null;
      quest_id: number | null;
      name: string;
      note: string;
      submitted_by: number;
      submitted_at: Date;
      status: AttestationStatus;
      decided_by: number | null;
      decided_at: Date | null;
      reason: Generated<string>;
      valid_until: Day | null;
    };
    attestation_files: {
      id: Generated<number>;
      property_id: number;
      attestation_id: number | null;
      name: string;
      media_type: FileType;
      size: number;
      sha256: string;
      uploaded_by: number;
      uploaded_at: Date;
    };
    attestation_chunks: { file_id: number; position: number; bytes: Uint8Array };
  }
}
