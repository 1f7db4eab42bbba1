import type { Generated, Selectable } from 'kysely';
import type { Mapping } from '#contract/calls/own-imports.ts';
import type { Severity } from '#contract/catalogue/index.ts';
import type { CheckKind } from '#contract/catalogue/own-sources.ts';
import type { SourceTemplateId } from '#contract/own-source-templates.ts';
import type { Json, JsonWithDefault } from '#server/platform/database/database.ts';

/** A failed subject or an open row. */
export interface Fault {
  /** Its finding's key, which does not show the subject. */
  key: string;
  subject: string;
  detail: string;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    own_sources: {
      id: Generated<number>;
      name: string;
      stale_after_days: number;
      template: SourceTemplateId | null;
      mapping: JsonWithDefault<Mapping | null>;
      last_import_at: Date | null;
      is_deleted: Generated<boolean>;
    };
    own_checks: {
      id: Generated<number>;
      source_id: number;
      name: string;
      kind: CheckKind;
      severity: Severity;
      steps: string;
      counts_only: boolean;
      is_deleted: Generated<boolean>;
    };
    own_staged_results: {
      import_id: string;
      property_id: number;
      source_id: number;
      staged_at: Date;
      is_accepted: Generated<boolean>;
      arrived_at: Date;
      size: number;
      results: Json<Omit<Selectable<Tables['own_results']>, 'property_id' | 'arrived_at'>[]>;
    };
    own_results: {
      property_id: number;
      check_id: number;
      arrived_at: Date;
      failed: number;
      total: number | null;
      faults: Json<Fault[]>;
      mended: Json<string[]>;
    };
  }
}
