import type { Generated } from 'kysely';
import type { TemplateId } from '#contract/attestation-templates.ts';
import type { Day } from '#server/platform/time/calendar.ts';

export interface GroupTerms {
  validity_days: number | null;
  asks_evidence: boolean;
  template: TemplateId | null;
}

interface CellRow {
  property_id: number;
  group_id: number;
}

interface Setting extends CellRow {
  set_by: number | null;
  set_at: Date;
  valid_until: Day | null;
  attestation_id: number | null;
}

interface Spell {
  id: Generated<number>;
  started_at: Date;
  ended_at: Date | null;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    manual_groups: GroupTerms & { id: Generated<number>; description: string };
    manual_group_versions: GroupTerms & {
      id: Generated<number>;
      group_id: number;
      at: Date;
      name: string;
      is_deleted: boolean;
    };
    manual_toggles: Setting & { is_on: boolean };
    manual_ticks: Setting & Spell;
    manual_exemptions: CellRow &
      Spell & { name: string; reason: string; started_by: number; ended_by: number | null };
  }
}
